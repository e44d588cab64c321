import html
import json
import re

from django.conf import settings


def strings_at(client, address):
    return set(
        json.loads(re.search(r"newcatalog = (\{.*?\});\n", client.get(address).text, re.S)[1])
    )


def test_the_tables_catalogue_lacks_only_strings_that_its_scripts_do_not_use(client, db):
    page = client.get("/play/", headers={"Accept-Language": "fr"}).text
    address = html.unescape(re.search(r'src="(/i18n/[^"]+)', page)[1])
    left_out = strings_at(client, "/i18n/fr.js") - strings_at(client, address)
    built = settings.SITE_DIR / "static/built"
    script = (built / re.search(r"play-\w+\.js", page)[0]).read_text(encoding="utf-8")
    # A string with a context is keyed by both, with U+0004 between them.
    calls = {text: '("{}"'.format(text.replace("\x04", '","')) for text in left_out}
    assert len(left_out) > 100
    assert [text for text, call in calls.items() if call in script] == []
