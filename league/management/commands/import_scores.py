from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Bring in a league's scores from a spreadsheet."
    kind = "scores"
    week_help = "the week of a file that has none; of a file with several, the only one to take"
    names_bowlers = True
