"""Excel workbooks, as rows of text."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator

from referee.rules.model.refusals import Refusal

from .entries import MAX_COLUMNS, MAX_FIGURES
from .grids import Row

MAX_UNPACKED = 20_000_000
MAX_ROWS = 2 * MAX_FIGURES  # with room for titles, and for sheets of other things
LAST_ROW = 1_048_576

_OTHER_ARCHIVES = {
    "content.xml": "This is an OpenDocument file. Save it as .xlsx or CSV, or paste its text.",
    "word/document.xml": "This is a Word document. Copy the stats from it and paste them.",
    "Index/Document.iwa": "This is a Numbers or Pages file. Export it as .xlsx or CSV.",
}


def sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet that is not hidden."""
    try:
        _inspect(data)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return dict(_sheets(data))
    except Refusal:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise
        raise Refusal("This workbook is damaged or cut short. Save it again as .xlsx.") from None


def _inspect(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist()}
    if "xl/workbook.xml" not in sizes:
        known = (text for name, text in _OTHER_ARCHIVES.items() if name in sizes)
        raise Refusal(next(known, "This is a zip archive. Unpack it and choose the files inside."))
    if sum(sizes.values()) > MAX_UNPACKED:
        raise Refusal(
            f"This workbook unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB. "
            "Save the one sheet as CSV."
        )


def _sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    import openpyxl

    # Twice, because a name such as "=Gate guard" is stored as a formula with no result.
    books = [
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
        for results in (True, False)
    ]
    total = 0
    for pair in zip(*(book.worksheets for book in books), strict=True):
        if pair[0].sheet_state != "visible":
            continue
        # The size that a sheet states for itself is often wrong.
        both = (each.iter_rows(1, LAST_ROW, 1, MAX_COLUMNS + 1, values_only=True) for each in pair)
        rows = []
        for number, (results, typed) in enumerate(zip(*both, strict=True), 1):
            if typed.count(None) == len(typed):
                continue
            rows.append(Row(number, [_text(*cell) for cell in zip(results, typed, strict=True)]))
            if (total := total + 1) > MAX_ROWS:
                raise Refusal(
                    f"A workbook has up to {MAX_ROWS:,} filled rows, and an import up to "
                    f"{MAX_FIGURES:,} figures. Split it into parts."
                )
        yield pair[0].title, rows


def _text(result: object, typed: object) -> str:
    value = typed if result in (None, "#NAME?") and isinstance(typed, str) else result
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)
