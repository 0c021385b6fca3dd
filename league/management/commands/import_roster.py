from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Bring in a league's bowlers and teams from a spreadsheet."
    kind = "roster"
    week_help = "the week from which it holds; by default, the one after the last with scores"
    names_bowlers = True
