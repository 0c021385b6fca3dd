"""Constraints that several models share."""

from django.db.models import CheckConstraint, F, Q


def between(field: str, low: int, high: int) -> CheckConstraint:
    return CheckConstraint(
        condition=Q(**{f"{field}__range": (low, high)}) | Q(**{f"{field}__isnull": True}),
        name=f"%(class)s_{field}_range",
        violation_error_message=f"The {field.replace('_', ' ')} must be from {low} to {high}.",
    )


def weeks_in_order() -> CheckConstraint:
    return CheckConstraint(
        condition=Q(last_week__gte=F("first_week")) | Q(last_week=None),
        name="%(class)s_weeks_in_order",
        violation_error_message="The last week cannot come before the first.",
    )
