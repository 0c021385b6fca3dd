// A rented server keeps UTC, so the owner's own browser is the better guide to the center's time zone.
const zones = document.querySelector("select[name=time_zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!zones.value && [...zones.options].some((option) => option.value === own)) zones.value = own;
