import datetime
import io
import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from league.mail_settings import MailServer as Parsed
from league.mail_settings import read_mail_url
from league.models import Change, Entry, Letter, Notice, User
from league.queries.access import COMMAND_LINE
from league.services.history.undo import undo
from league.services.office.contacts import edit_contact
from league.services.office.leagues import Plan, start_next_season
from league.services.office.letters import send_queued
from league.services.office.merging import merge_entries
from tests import playoffs
from tests.mail import SENDER, MailServer, free_port, use_mail_server
from tests.notices.league import ADDRESSES, notices_league

ADA, BO, CY = ADDRESSES
PAGE = "/admin/leagues/tuesday/email/"


@pytest.fixture
def mail(settings):
    with MailServer() as server:
        use_mail_server(settings, server.url)
        yield server


def press_send(client, address=PAGE):
    """The page, once the server's background work has had its turn."""
    client.post(address)
    send_queued()
    return client.get(address).text


def email_week(*words):
    output = io.StringIO()
    call_command("email_week", "tuesday", *words, stdout=output)
    return output.getvalue()


@pytest.mark.parametrize(("moved_in", "row"), [([1, 2], "won 5, lost 3\n"), ([1], "won 5, lost 3, pins + hdcp –\n")])
def test_pins_that_were_not_carried_in_are_left_out_of_the_letter(league, mail, moved_in, row):
    league.teams.filter(number__in=moved_in).update(carry_won=2, carry_lost=2)
    email_week()
    assert f"Team 1 (your team): {row}" in mail.body(ADA).replace("\r", "")
    assert "None" not in mail.body(ADA, "html")


def test_each_bowler_gets_a_whole_letter_of_their_own(league, mail):
    league.notices.create(text="Banquet & prizes", last_day=datetime.date(2026, 9, 8))
    assert email_week() == "Week 1: sent 3 letters. 0 had it already.\nNo address: Di Stone and Ed Spare.\n"
    assert mail.addresses == ADDRESSES
    assert (mail.letters[0]["Subject"], mail.letters[0]["From"]) == ("Tuesday: week 1", SENDER)
    # 548 / 3 is 182, and 90% of the 18 short of 200 is 16. Team 1 lost only game 3, by 260 to 272.
    said = [
        "Hello Ada Vale,",
        "Banquet &",
        "you had 187, 201 and 160, for a series of 548.",
        "Team 1 won 3 points and lost 1 against Team 2.",
        "Your average is now 182.",
        "Tuesday 8 September at 19:00, on lanes 1–2, against Team 2.",
        "Your handicap will be 16.",
        "Standings, through week 1",
        "Ada Vale (201)",
        "To get no more, write to leagues@maple.test",
    ]
    for kind in ("plain", "html"):
        body = mail.body(ADA, kind)
        assert [each for each in said if each.lower() not in body.lower()] == []
        assert not any(each in body for each in ("http", "href", "src=", BO, "150, 150"))
    assert "1. Team 1 (your team): won 3, lost 1, pins + hdcp 1218" in mail.body(ADA)
    assert "Hello Bo O'Hara <b>," in mail.body(BO)
    assert "Hara &lt;b&gt;," in mail.body(BO, "html")
    assert "Hello Cy Müller," in mail.body(CY)


def test_sending_again_reaches_only_those_who_have_not_had_it(league, mail):
    mail.unknown = {BO}
    with pytest.raises(CommandError, match=r"Not sent to Bo O'Hara <b> \(bo@bowlers.test\).*550 No such mailbox"):
        email_week()
    assert mail.addresses == [ADA, CY]
    mail.unknown = set()
    edit_contact(COMMAND_LINE, league.entries.get(name="Ed Spare"), {"email": "ed@bowlers.test"})
    assert "sent 2 letters. 2 had it already" in email_week("--week", "1")
    assert "sent 0 letters" in email_week()
    assert mail.addresses == [*ADDRESSES, "ed@bowlers.test"]
    assert "You have no scores for this night." in mail.body("ed@bowlers.test")


def test_a_corrected_address_gets_the_letter_and_a_shared_one_gets_a_letter_for_each_bowler(league, mail):
    email_week()
    edit_contact(COMMAND_LINE, league.entries.get(name="Cy Müller"), {"email": ADA})
    email_week()
    assert mail.addresses == [ADA, ADA, BO, CY]


def test_a_dead_server_is_reported_by_name_and_loses_nothing(secretary, mail, settings):
    port = free_port()
    use_mail_server(settings, f"smtp://127.0.0.1:{port}")
    page = press_send(secretary)
    assert f"The mail server 127.0.0.1:{port} cannot be reached" in page
    assert all(f"({address})" in page for address in ADDRESSES)
    use_mail_server(settings, mail.url)
    page = press_send(secretary)
    assert "3 of 3" in page
    assert "cannot be reached" not in page
    assert mail.addresses == ADDRESSES


def test_a_broken_connection_costs_one_letter_and_two_in_a_row_end_the_run(league, mail):
    mail.fatal = {ADA, BO}
    with pytest.raises(CommandError, match=r"Ada Vale.*Bo O'Hara.*Cy Müller.*stopped answering"):
        email_week()
    assert mail.addresses == []
    mail.fatal = {ADA}
    with pytest.raises(CommandError, match=r"Not sent to Ada Vale \(ada@bowlers.test\)\. "):
        email_week()
    assert mail.addresses == [BO, CY]


def test_a_letter_whose_process_died_is_left_for_a_while_and_then_offered_again(secretary, mail, clock):
    email_week()
    Letter.objects.filter(bowler__name="Ada Vale").update(state="sending")
    assert "sent 0 letters" in email_week()
    clock.advance()
    assert "may not have arrived" in secretary.get(PAGE).text
    assert "sent 1 letter." in email_week()


def test_a_league_writes_only_to_the_address_that_it_may_see(league, mail):
    league.entries.filter(name="Ada Vale").update(own_contact=True)
    league.entries.filter(name="Cy Müller").update(own_contact=True, email="own@bowlers.test")
    email_week()
    assert mail.addresses == [BO, "own@bowlers.test"]


@pytest.mark.parametrize("own_contact", [False, True])
@pytest.mark.parametrize("asked", [PAGE, "//elsewhere.test/"])
def test_putting_an_address_right_leads_back_to_the_letters_but_never_to_another_site(
    secretary, league, own_contact, asked
):
    league.entries.update(own_contact=own_contact)
    entry = league.entries.get(name="Di Stone")
    form = secretary.get(f"/admin/leagues/tuesday/bowlers/{entry.pk}/contact/", {"next": asked}, follow=True)
    saved = secretary.post(form.wsgi_request.get_full_path(), {"name": "Di Stone", "email": "di@bowlers.test"})
    assert saved.url.startswith("/admin/")
    assert (saved.url == PAGE) == (asked == PAGE)


def test_whoever_wants_none_gets_none_until_that_is_undone(secretary, league, mail):
    User.objects.update(email="secretary@maple.test")
    ada, cy = league.entries.filter(name__in=["Ada Vale", "Cy Müller"])
    for entry in (cy, ada):  # from two pages, each opened while nobody was marked
        secretary.post("/admin/leagues/tuesday/no-email/", {"no_email": [entry.pk], "shown": ""})
    assert "Want no e-mail: Ada Vale and Cy Müller." in email_week()
    assert mail.addresses == [BO]
    assert mail.letters[0]["Reply-To"] == "secretary@maple.test"
    undo(COMMAND_LINE, Change.objects.first())
    email_week()
    assert mail.addresses == [ADA, BO]


def test_wanting_none_outlasts_a_merge_and_the_season(league):
    league.entries.filter(name="Ed Spare").update(no_email=True)
    merge_entries(COMMAND_LINE, league.entries.get(name="Di Stone"), league.entries.get(name="Ed Spare"))
    following = start_next_season(COMMAND_LINE, league, Plan("Next", datetime.time(19), datetime.date(2027, 9, 7), 3))
    assert [entry.name for entry in following.entries.filter(no_email=True)] == ["Di Stone"]


def test_a_centres_notice_reaches_each_person_once_and_again_only_if_reworded(managing, league, mail):
    other = notices_league("friday", bowlers=[], scores=[])
    for entry in league.entries.exclude(name="Cy Müller"):
        Entry.objects.create(league=other, bowler=entry.bowler, name=entry.name, no_email=entry.name == "Ada Vale")
    notice = Notice.objects.create(text="Closed\nBcc: x@bowlers.test", last_day=datetime.date(2026, 9, 8))
    address = f"/admin/centre/notices/{notice.pk}/email/"
    press_send(managing, address)
    press_send(managing, address)
    assert mail.addresses == [BO, CY]
    assert mail.letters[0]["Subject"] == "Scoresheet: Closed Bcc: x@bowlers.test"
    Notice.objects.update(text="Open after all")
    press_send(managing, address)
    assert mail.addresses == [BO, BO, CY, CY]


def test_without_the_settings_the_page_and_the_command_say_what_to_set(secretary):
    page = secretary.post(PAGE, follow=True).text
    assert all(each in page for each in ("Ask a manager", "Hello Ada Vale"))
    assert "Send 3 letters" not in page
    with pytest.raises(CommandError, match="E-mail is not set up"):
        email_week()
    assert "Week 1 would go to Ada Vale, Bo" in email_week("--dry-run")


@pytest.mark.parametrize("week", ["0", "2", "99"])
def test_a_week_with_no_scores_is_refused(league, mail, week):
    with pytest.raises(CommandError, match=f"Week {week} of Tuesday has no scores"):
        email_week("--week", week)


def test_a_night_that_is_still_being_bowled_goes_only_when_it_is_asked_for(db, clock, mail):
    clock.advance(-1)
    notices_league(scores=[(1, 1, 1, "Ada Vale", 187)])
    with pytest.raises(CommandError, match="Week 1 is still being bowled"):
        email_week()
    assert mail.letters == []
    assert "sent 3 letters" in email_week("--week", "1")


def test_a_letter_sent_as_the_night_ends_gives_next_weeks_lanes(league, clock, mail):
    clock.advance(-1)
    email_week()
    assert "YOUR NEXT LANES\nTuesday 8 September" in mail.body(ADA)
    assert mail.letters[0]["Message-ID"].endswith("@maple.test>")


def news():
    return email_week("--dry-run").partition("THE PLAYOFFS\n")[2].partition("\n\n")[0].splitlines()


def test_the_letter_follows_a_knockout(db, clock):
    clock.advance(40)
    league = playoffs.finished_league(teams=4, slug="tuesday")
    edit_contact(COMMAND_LINE, league.entries.first(), {"email": ADA})
    assert news() == []
    playoffs.set_up(league, [1, 2, 3])
    assert news() == [
        "Semi-finals: Team 1 had a bye.",
        "Semi-finals: Team 2 v Team 3.",
        "Final: Team 1 v Winner of 2 v 3.",
    ]
    playoffs.bowl(league, 4, {2: 150, 3: 160})
    assert news()[1:] == ["Semi-finals: Team 3 beat Team 2, 2 to 0.", "Final: Team 1 v Team 3."]
    playoffs.bowl(league, 5, {1: 150, 3: 160})
    assert news()[0] == "Champions: Team 3."


def test_the_letter_follows_a_playoff_on_total_pins(db, clock):
    clock.advance(40)
    league = playoffs.finished_league(teams=4, slug="tuesday")
    edit_contact(COMMAND_LINE, league.entries.first(), {"email": ADA})
    playoffs.set_up(league, [1, 2], "total-pins")
    assert news() == ["Seed 1: Team 1.", "Seed 2: Team 2."]
    playoffs.bowl(league, 4, {1: 150, 2: 160})
    assert news() == ["Champions: Team 2.", "1. Team 2: 160 pins.", "2. Team 1: 150 pins."]


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_the_secure_forms_check_the_certificate_and_sign_in(league, settings, monkeypatch, tmp_path, scheme):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    security = {"ssl_context": context, "auth_require_tls": False}
    if scheme == "smtp+tls":
        security = {"tls_context": context, "require_starttls": True}

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"me@maple.test", b"p/ss"), handled=False)

    with MailServer(authenticator=check, auth_required=True, **security) as mail:
        use_mail_server(settings, f"{scheme}://me%40maple.test:wrong@127.0.0.1:{mail.port}")
        with pytest.raises(CommandError, match="certificate verify failed"):
            email_week()
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        with pytest.raises(CommandError, match="refused the user or password"):
            email_week()
        use_mail_server(settings, f"{scheme}://me%40maple.test:p%2Fss@127.0.0.1:{mail.port}")
        email_week()
        assert mail.addresses == ADDRESSES


def test_each_scheme_has_its_usual_port():
    assert read_mail_url("smtp://mail.test") == Parsed("mail.test", 25)
    assert read_mail_url("SMTPS://mail.test/") == Parsed("mail.test", 465, use_ssl=True)
    assert read_mail_url("submission://a@b.test:c@mail.test") == Parsed("mail.test", 587, "a@b.test", "c", use_tls=True)


@pytest.mark.parametrize(
    "url",
    ["mail.test", "smtp://", "smtp://me:secret/1@mail.test", "smtp://me@mail.test", "smtp://mail.test?tls=secret"],
)
def test_a_bad_address_stops_a_command_without_showing_the_password(settings, url):
    settings.MAIL_URL_WITH_PASSWORD = url
    with pytest.raises(CommandError, match="SCORESHEET_EMAIL_URL cannot be used") as refusal:
        email_week()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("sender", ["Maple Lanes", "Maple, Inc <a@maple.test>", "a@maple.test\nBcc: b@maple.test"])
def test_a_bad_sender_stops_a_command(settings, sender):
    settings.DEFAULT_FROM_EMAIL = sender
    with pytest.raises(CommandError, match="SCORESHEET_EMAIL_FROM is"):
        email_week()
