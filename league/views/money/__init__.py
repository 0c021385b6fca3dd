"""Fees, payments and payouts."""
