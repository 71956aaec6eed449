"""Small tables in many formats, and what the app understands of one."""

import datetime as dt
import io
import zipfile
from xml.sax.saxutils import escape

import numpy as np

from dtree_app.tables.reader import read_table
from dtree_app.workspace.sources import pasted_file
from dtree_core.reading import Reading, prepare


def read_text(pasted, header=None):
    name, content = pasted_file(pasted)
    return read_table(content, name, header=header)


def table_of(content, **choices):
    content = content.encode() if isinstance(content, str) else content
    loaded = read_table(content, "table.csv")
    return prepare(loaded.frame, loaded.reading_with(Reading(**choices)))


def cells_of(data):
    """A dataset as plain columns: floats, category names and None."""

    def column(feature, values):
        names = feature.categories
        return [None if np.isnan(v) else names[int(v)] if names is not None else float(v) for v in values]

    pairs = [*zip(data.features, data.x, strict=True), (data.target, data.y)]
    return {feature.name: column(feature, values) for feature, values in pairs}


def understood(content, **choices):
    return cells_of(table_of(content, **choices).data)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def xlsx(sheets, merged=(), extra_row=""):
    """The least that makes an Excel workbook, from {sheet name: rows}."""

    def cell(value, place):
        if value is None:
            return ""
        if isinstance(value, bool):
            return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
        if isinstance(value, dt.date):
            return f'<c r="{place}" s="1"><v>{(value - dt.date(1899, 12, 30)).days}</v></c>'
        if not isinstance(value, str):
            return f'<c r="{place}"><v>{value!r}</v></c>'
        if value == "#DIV/0!":
            return f'<c r="{place}" t="e"><v>{value}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    def sheet(rows):
        data = "".join(
            f'<row r="{r}">{"".join(cell(v, f"{chr(65 + c)}{r}") for c, v in enumerate(row))}</row>'
            for r, row in enumerate(rows, 1)
        )
        merges = "".join(f'<mergeCell ref="{place}"/>' for place in merged)
        data = f"<sheetData>{data}{extra_row}</sheetData>"
        return f"<worksheet>{data}<mergeCells>{merges}</mergeCells></worksheet>"

    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbered = list(enumerate(sheets, 1))
    listing = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in numbered)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{schema}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n, _ in numbered
    )
    root = f'<Relationship Id="r1" Type="{schema}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{schema}"><sheets>{listing}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>',
            **{f"xl/worksheets/sheet{n}.xml": sheet(sheets[name]) for n, name in numbered},
        }
    )


def ods(rows, extra_row=""):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    body = f'<table:table table:name="Data">{data}{extra_row}</table:table>'
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
