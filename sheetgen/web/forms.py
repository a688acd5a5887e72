"""The values of a request's query and of its form."""

from starlette.requests import Request

from sheetgen.table.fields import Fields


def query(request: Request) -> Fields:
    return Fields(request.query_params.multi_items())


async def posted(request: Request) -> Fields:
    return Fields((await request.form(max_files=0)).multi_items())
