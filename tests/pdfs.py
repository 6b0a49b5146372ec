"""Reading a PDF back, to see what a printer would get."""

from io import BytesIO

from pypdf import PdfReader

SPACE = {
    "planet": "A large round body that travels around a star",
    "orbit": "The curved path of one body around another",
    "comet": "A ball of ice and dust with a glowing tail",
    "galaxy": "Billions of stars, held together by gravity",
    "crater": "A bowl-shaped hole left by an impact",
    "rocket": "A rocket carries astronauts",
    "eclipse": "When the Moon hides the Sun",
    "meteor": "A shooting star",
    "Saturn": "It is famous for its rings",
    "lunar": "To do with the Moon",
}


def word_set(count=None):
    return "\n".join(["word\tclue", *map("\t".join, list(SPACE.items())[:count])])


def pages_of(pdf):
    return PdfReader(BytesIO(pdf)).pages


def texts_of(pdf):
    """Each page's, on one line."""
    return [" ".join(page.extract_text().split()) for page in pages_of(pdf)]
