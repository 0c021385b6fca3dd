from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Bring in a league's schedule from a spreadsheet, or as BLS prints it."
    kind = "schedule"
