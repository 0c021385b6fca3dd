"""Which team, person and match a record means. It knows nothing of formats."""
