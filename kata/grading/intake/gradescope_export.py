"""Who handed in each folder of Gradescope's export."""

from dataclasses import dataclass

from kata.common.errors import KataError
from kata.common.formats import DAMAGE, Json, record_from

METADATA_FILE = "submission_metadata.yml"


@dataclass(frozen=True)
class Submitter:
    name: str = ""
    sid: str = ""
    email: str = ""


def submitters_in(metadata: str) -> dict[str, list[Submitter]]:
    """Return them by folder."""
    # Slow to import, and most classes have no use for it.
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        # "base" leaves every value as text, so the id 007 keeps its zeros.
        folders = YAML(typ="base").load(metadata) or {}
        return {
            folder: [_submitter(each) for each in about.get(":submitters", [])]
            for folder, about in folders.items()
        }
    except (YAMLError, *DAMAGE):
        raise KataError(
            f"{METADATA_FILE} is damaged. Export the submissions again."
        ) from None


def _submitter(written: Json) -> Submitter:
    """Gradescope is written in Ruby, whose keys start with a colon."""
    plain = {key.removeprefix(":"): value for key, value in written.items()}
    return record_from(Submitter, plain)
