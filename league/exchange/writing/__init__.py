"""Writing what has been identified and checked, through the ordinary services."""
