"""One game of ten-pin bowling."""
