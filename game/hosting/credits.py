"""What the site ships that others made. A test holds it to the front end's dependencies."""

from typing import NamedTuple


class Credit(NamedTuple):
    name: str  # of its package
    by: str
    licence: str


LIBRARIES = (
    Credit("preact", "Jason Miller", "MIT"),
    Credit("partysocket", "PartyKit, Joe Walnes", "MIT"),
    Credit("idb", "Jake Archibald", "ISC"),
    Credit("workbox-precaching", "Google", "MIT"),
    Credit("@noble/hashes", "Paul Miller", "MIT"),
    Credit("mersenne-twister", "Makoto Matsumoto, Takuji Nishimura, Egor Gumenyuk", "MIT, BSD"),
    Credit("unicode-case-folding", "Aviv Keller", "MIT"),
    Credit("@heruka_urgyen/react-playing-cards", "heruka-urgyen", "MIT"),
)
