"""A visitor behind a cache."""

from copy import copy

from django.test import Client


class Visitor(Client):
    """Keeps each page that has a version, as the server's front process does, and uses it while that version holds."""

    def __init__(self):
        super().__init__()
        self.kept = {}

    def get(self, path):
        kept = self.kept.get(path)
        response = super().get(path, headers={"If-None-Match": kept["ETag"]} if kept else {})
        if response.status_code == 304:
            response = copy(kept)
            response.was_kept = True
            return response
        response.was_kept = False
        if response.has_header("ETag"):
            self.kept[path] = response
        return response
