"""Scratch databases on a real PostgreSQL."""

import atexit
import secrets
from urllib.parse import urlsplit

import psycopg


def execute(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        cursors = [connection.execute(statement) for statement in statements]
        return cursors[-1].fetchall() if cursors[-1].description else None


def new_database(url):
    """The address of an empty database on the same server, which is dropped when the tests end."""
    name = f"test_scoresheet_{secrets.token_hex(6)}"
    execute(url, f"CREATE DATABASE {name}")
    atexit.register(execute, url, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(url)._replace(path=f"/{name}").geturl()
