"""What a test does without a program that it needs."""

import os

import pytest


def missing(reason):
    """It skips, except in CI, where that would hide that it never ran."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
