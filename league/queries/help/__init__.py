"""The manual as the product serves it, and which part of it belongs to each screen."""
