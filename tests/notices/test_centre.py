import datetime
import io
import itertools
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.template import Context, Template
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image, PngImagePlugin

from league.exchange.pictures import read_logo
from league.models import Centre, Logo
from league.queries import centre
from league.queries.clock import today
from league.rules.colours import luminance, shades_of
from league.rules.words import short_date
from tests.desk import next_ball_form
from tests.leagues import match_of
from tests.notices.league import notices_league

PAGE = "/admin/centre/"
CHECKOUT = Path(__file__).parents[2]


def picture(size=(900, 300), kind="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB" if max(size) < 5000 else "1", size, "red").save(file, kind, **options)
    return file.getvalue()


def upload(client, content):
    return client.post(PAGE, {"logo": SimpleUploadedFile("logo.png", content, "image/png")})


def test_the_name_replaces_cached_pages_and_the_environment_wins(managing, league, settings):
    pages = ["/", "/search/?q=a", "/lobby/", "/leagues/tuesday/", "/leagues/tuesday/teams/1/calendar.ics"]
    assert not any("Maple" in Client().get(page).text for page in pages)
    managing.post(PAGE, {"name": "Maple Lanes", "time_zone": "Asia/Tokyo"})
    assert all("Maple Lanes" in Client().get(page).text for page in pages)
    settings.CENTRE_NAME, settings.CENTRE_TIME_ZONE = "Oak Lanes", "America/Chicago"
    settings.TIME_ZONE = "America/Chicago"
    page = managing.post(PAGE, {"name": "Elm Lanes"}, follow=True).text
    assert all(each in page for each in ("at Oak Lanes", "SCORESHEET_CENTRE, which wins", "2026, 20:00"))
    assert list(Centre.objects.values_list("name", "time_zone")) == [("Maple Lanes", "Asia/Tokyo")]


def test_a_command_reads_the_time_zone_and_the_way_of_writing_dates(league, settings):
    settings.TIME_ZONE = "UTC"
    Centre.objects.create(pk=1, time_zone="Pacific/Auckland", dates="american")
    call_command("report", "tuesday", "standings", stdout=io.StringIO())
    assert timezone.localtime().hour == 8  # the next morning
    assert short_date(today()) == "Thu, Sep 3, 2026"


def test_a_database_made_by_a_bare_migrate_gets_american_dates(db):
    call_command("verify", stdout=io.StringIO())
    assert short_date(datetime.date(2026, 9, 1)) == "Tue, Sep 1, 2026"


def test_an_older_centre_keeps_its_day_first_dates(league):
    call_command("verify", stdout=io.StringIO())
    assert short_date(datetime.date(2026, 9, 1)) == "Tue 1 Sep 2026"


def test_a_page_that_was_cached_before_this_process_heard_of_new_settings_is_replaced(league):
    assert "Tue 8 Sep" in Client().get("/leagues/tuesday/").text
    Centre.objects.create(pk=1, dates="american")
    centre.refresh()
    assert "Tue, Sep 8" in Client().get("/leagues/tuesday/").text


def test_neither_a_ball_nor_a_cached_page_reads_the_settings(managing, league, clock):
    managing.post(PAGE, {"name": "Maple Lanes", "time_zone": "Europe/London", "accent": "#c8102e"})
    clock.advance(6)
    match = match_of(league, 2)
    ball = next_ball_form(match)
    Client().get("/leagues/tuesday/")
    with CaptureQueriesContext(connection) as queries:
        assert "Maple Lanes" in Client().get("/leagues/tuesday/").text
        assert managing.post(f"/match/{match.pk}/keys/", ball).status_code == 200
    assert not [each for each in queries if re.search("league_(centre|logo|notice)", each["sql"])]


@pytest.mark.parametrize(
    ("style", "written"),
    [
        ("american", "Tue, Sep 1, 2026, 7:05 PM | Tuesday, September 1 | Sep 1 | 7:05 PM | 2026-09-01"),
        ("", "Tue 1 Sep 2026, 19:05 | Tuesday 1 September | 1 Sep | 19:05 | 2026-09-01"),
        ("british", "Tue 1 Sep 2026, 19:05 | Tuesday 1 September | 1 Sep | 19:05 | 2026-09-01"),
    ],
)
def test_templates_write_dates_in_the_centres_style(style, written):
    centre.hold(centre.CentreSettings(dates=style))
    patterns = ['date:"D j M Y, H:i"', 'date:"l j F"', 'date:"j M"', 'time:"g:i a"', 'date:"Y-m-d"']
    template = Template(" | ".join(f"{{{{ at|{each} }}}}" for each in patterns))
    assert template.render(Context({"at": datetime.datetime(2026, 9, 1, 19, 5)})) == written


def test_no_module_words_a_month_by_itself():
    wording = re.compile(r"\{[^{}]*:[^{}]*%[bB][^{}]*\}|strftime")
    sources = {path.relative_to(CHECKOUT).as_posix(): path.read_text() for path in CHECKOUT.glob("league/**/*.py")}
    own = [name for name, text in sources.items() if wording.search(text) and "date_style" not in text]
    assert own == []


def test_an_american_centres_pages_put_no_day_before_its_month(managing, league):
    managing.post(PAGE, {"dates": "american"})
    public = ["", "weeks/1/", "weeks/1/sheet/", "weeks/1/recaps/", "weeks/1/lanes/1/", "schedule/", "teams/1/"]
    office = ["", "schedule/", "schedule/snow/", "history/", "notices/", "email/"]
    pages = ["/", "/desk/", "/admin/", "/admin/league/leaguenight/", "/admin/league/change/", "/admin/league/league/"]
    pages += [f"/leagues/tuesday/{each}" for each in public] + [f"/admin/leagues/tuesday/{each}" for each in office]
    texts = {page: managing.get(page).text for page in pages}
    british = {page: re.findall(r"\b\d\d? Sep|\b(?:19|20):00(?!:)|p\.m\.", text) for page, text in texts.items()}
    assert {page: found for page, found in british.items() if found} == {}
    assert "Tue, Sep 8, 2026" in texts["/admin/league/leaguenight/"]
    assert '"DATE_FORMAT": "D, M j, Y"' in managing.get("/admin/jsi18n/").text


def test_a_logo_is_drawn_afresh_so_only_its_pixels_are_served(managing):
    script = b"<script>alert(1)</script>"
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", script)
    upload(managing, picture(pnginfo=notes, icc_profile=script) + script)
    served = Client().get(re.search(r'class="logo" src="(.*?)"', Client().get("/").text)[1])
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/png", "nosniff")
    logo = Image.open(io.BytesIO(served.content))
    assert (logo.size, logo.info, script in served.content) == ((512, 171), {}, False)
    managing.post(PAGE, {"name": "Maple Lanes"})
    assert Logo.objects.count() == 1
    managing.post(PAGE, {"no_logo": "on"})
    assert not Logo.objects.exists()
    assert 'class="logo"' not in Client().get("/").text


@pytest.mark.parametrize(("options", "middle_alpha"), [({}, 255), ({"transparency": 0x8000}, 0)])
def test_a_logo_in_16_bit_grey_keeps_its_shades(options, middle_alpha):
    grey, file = Image.new("I;16", (5, 1)), io.BytesIO()
    grey.putdata([0, 0x4000, 0x8000, 0x8001, 0xFFFF])
    grey.save(file, "PNG", **options)
    logo = Image.open(io.BytesIO(read_logo(file.getvalue())))
    assert list(logo.getchannel("R").tobytes()) == [0, 64, 128, 128, 255]
    assert list(logo.getchannel("A").tobytes()) == [255, 255, middle_alpha, 255, 255]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "not a whole PNG"),
        (picture()[:200], "not a whole PNG"),
        (picture((6000, 6000)), "too large"),
    ],
    ids=["svg", "cut short", "huge"],
)
def test_what_is_no_logo_is_refused(managing, content, problem):
    assert problem in upload(managing, content).text
    assert not Centre.objects.exists()


@pytest.mark.parametrize("fields", [{"accent": "red;}body{display:none"}, {"time_zone": "America/Springfield"}])
def test_a_bad_colour_or_zone_is_refused(managing, fields):
    assert "Not saved yet" in managing.post(PAGE, fields).text


def test_text_is_readable_on_the_shades_of_any_accent():
    def contrast(one, other):
        darker, lighter = sorted([luminance(one), luminance(other)])
        return (lighter + 0.05) / (darker + 0.05)

    assert contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)
    for parts in itertools.product(("00", "60", "c0", "ff"), repeat=3):
        shades = shades_of(f"#{''.join(parts)}")
        texts_on = {  # the colours of base.css
            shades.accent: ["#131c30", "#1b2741", shades.bar, shades.dark_bar],
            shades.bar: ["#ffffff", "#c3cce0"],
            shades.glow: ["#515d75", "#1450b8", "#12683c", "#ae1c25"],
            shades.dark_glow: ["#a7b3cb", "#8fb9ff", "#74dba3", "#ff9ea3"],
        }
        assert min(contrast(colour, text) for colour, texts in texts_on.items() for text in texts) >= 4.5, parts


@pytest.mark.parametrize("logo", [None, picture((2000, 2), "JPEG")], ids=["ball", "thin logo"])
def test_the_manifest_names_the_centre_and_its_icons(managing, logo):
    if logo:
        upload(managing, logo)
    managing.post(PAGE, {"name": "Maple Lanes"})
    manifest = Client().get("/centre/manifest.json").json()
    assert manifest["name"] == "Maple Lanes"
    sizes = [Image.open(io.BytesIO(Client().get(icon["src"]).content)).size for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]


def test_a_shared_link_has_a_title_and_a_summary(db, clock):
    notices_league(name='The "Best" <League>')
    page = Client().get("/leagues/tuesday/schedule/").text
    shared = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page))
    assert shared["title"] == "Schedule · The &quot;Best&quot; &lt;League&gt;"
    assert "of The &quot;Best&quot; &lt;League&gt;" in shared["description"]
    assert shared["image"].startswith("http://testserver/centre/icon-512.png")
