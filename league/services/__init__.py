"""Every write. Each is a verb that takes the actor, checks their right to it, and runs inside one `change`."""
