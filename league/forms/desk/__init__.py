"""What the desk can do to a match, besides keys. Each form makes one call to a service."""
