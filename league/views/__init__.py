"""Pages: authorise, parse, make one call, render."""
