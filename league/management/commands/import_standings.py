from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Start a league in mid-season from its teams' points, pins and highs."
    kind = "standings"
    week_help = "the week after which these were the standings"
