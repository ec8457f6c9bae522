"""The files of a package: those of a site that one deck needs, a page of its own, and the manifest."""

import gzip
import io
import json
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from linclass_app.course.decks.deck import Deck
from linclass_app.hosts.server import bundle
from linclass_app.hosts.site import files

PAGE, MANIFEST = "index.html", "imsmanifest.xml"
# It tells a package that may be replaced from any other zip.
COMMENT = b"linclass scorm"
NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def zipped(deck: Deck, site: Mapping[str, bytes]) -> bytes:
    """`site` has the files of any site, by path."""
    contents = _files(deck, site)
    archive = io.BytesIO()
    with ZipFile(archive, "w") as package:
        package.comment = COMMENT
        for name, data in {MANIFEST: _manifest(deck, contents), **contents}.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # a plain file that a web server may read
            package.writestr(entry, data, ZIP_DEFLATED)
    return archive.getvalue()


def is_ours(path: Path) -> bool:
    try:
        with ZipFile(path) as package:
            return package.comment == COMMENT
    except BadZipFile:
        return False


def _files(deck: Deck, site: Mapping[str, bytes]) -> dict[str, bytes]:
    [old] = (name.removesuffix("stage.bin") for name in site if PurePosixPath(name).name == "stage.bin")
    own = {name.removeprefix(old): data for name, data in site.items() if name.startswith(old)}
    own = {name: data for name, data in own.items() if not name.startswith("page-")}
    stage = json.loads(gzip.decompress(own["stage.bin"])) | files.scripts("hosts/scorm/host.js")
    own |= {
        "stage.bin": files.packed(stage),
        "stage.css": own["stage.css"] + bundle.contents("hosts/scorm/scorm.css"),
        # The loader gives the host this, as it gives a site's host the opening picture.
        "page-.bin": files.packed(deck.document),
    }
    # A new name, so that no cache gives a student the deck that this package replaces.
    build = f"linclass/{files.fingerprint(list(own.values()))}/"
    bundles = [each["path"] for name, each in stage["bundles"].items() if name != "dialogs"]
    return {
        PAGE: files.page("", deck.title, build).encode(),
        "licences.txt": own.pop("licences.txt"),
        **{build + name: data for name, data in own.items()},
        **{path: site[path] for path in bundles},
    }


def _manifest(deck: Deck, paths: Iterable[str]) -> bytes:
    """Its identifiers stay the same for a corrected deck, so that a platform keeps the students' answers."""
    manifest = Element("manifest", {"identifier": f"linclass-{deck.id}", "version": "1", **NAMESPACES})
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(manifest, "organizations", default="organization")
    organization = SubElement(organizations, "organization", identifier="organization")
    SubElement(organization, "title").text = deck.title
    item = SubElement(organization, "item", identifier=f"deck-{deck.id}", identifierref="page")
    SubElement(item, "title").text = deck.title
    about = {"identifier": "page", "type": "webcontent", "adlcp:scormtype": "sco", "href": PAGE}
    resource = SubElement(SubElement(manifest, "resources"), "resource", about)
    for path in paths:
        SubElement(resource, "file", href=path)
    indent(manifest)
    return bytes(tostring(manifest, "utf-8", xml_declaration=True))
