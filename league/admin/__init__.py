"""The admin site, where secretaries run their leagues."""
