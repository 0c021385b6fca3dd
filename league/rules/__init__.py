"""One season, worked out from plain facts. Nothing here knows Django, the clock or a file."""
