"""The OpenAPI description, made from the models that validate requests and shape responses."""

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from spoons_scores.http.models import Json, Model, ProblemDetails
from spoons_scores.http.operation import CLUB_KEY_HEADER, PREFIX, Api, Operation

_REFERENCE = "#/components/schemas/{model}"


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def describe(api: Api, public_url: str) -> Json:
    models = {model for one in api.operations for model in (one.body, one.response) if model}
    _, definitions = models_json_schema(
        [(model, "validation") for model in models | {ProblemDetails}],
        ref_template=_REFERENCE,
        schema_generator=_WithoutFieldTitles,
    )
    codes = ", ".join(f"`{code}`" for code in api.problem_codes)
    definitions["$defs"]["ProblemDetails"]["properties"]["code"]["description"] += (
        f" The causes are {codes}."
    )
    paths: dict[str, Json] = {}
    for tag in api.tags:
        for one in tag.operations:
            described = {"tags": [tag.name]} | _operation(one)
            paths.setdefault(PREFIX + one.path, {})[one.method.lower()] = described
    schemes = {
        "token": {"type": "http", "scheme": "bearer", "description": api.token},
        "club_key": {"type": "apiKey", "in": "header", "name": CLUB_KEY_HEADER},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": api.title, "version": "1", "description": api.description},
        "servers": [{"url": public_url or "/"}],
        "tags": [{"name": tag.name, "description": tag.description} for tag in api.tags],
        "paths": paths,
        "components": {"schemas": definitions["$defs"], "securitySchemes": schemes},
    }


def _operation(operation: Operation) -> Json:
    described: Json = {
        "operationId": operation.name,
        "summary": operation.summary,
        "description": operation.description,
        "parameters": _parameters(operation),
        "responses": _responses(operation),
        "security": [{"token": []}] if operation.needs_token else [],
    }
    if operation.takes_token:
        described["security"] = [{}, {"token": []}]
    if operation.takes_club_key:
        described["security"].append({"club_key": []})
    if operation.body:
        described["requestBody"] = {"required": True, "content": _json_content(operation.body)}
    return described


def _parameters(operation: Operation) -> list[Json]:
    fields = operation.parameters.model_json_schema(schema_generator=_WithoutFieldTitles)
    parameters = []
    for name, schema in fields["properties"].items():
        in_path = f"{{{name}}}" in operation.path
        # A query string has no null: an optional parameter is just left out.
        if "anyOf" in schema:
            schema |= schema.pop("anyOf")[0]
            del schema["default"]
        parameter = {
            "name": name,
            "in": "path" if in_path else "query",
            "required": in_path,
            "description": schema.pop("description"),
            "schema": schema,
        } | ({} if in_path else {"allowEmptyValue": True})
        parameters.append(parameter | ({"explode": False} if schema["type"] == "array" else {}))
    return parameters


def _responses(operation: Operation) -> Json:
    responses: Json = {"204": {"description": "Done."}}
    if operation.response:
        content = _json_content(operation.response)
        content |= {other: {"schema": {"type": "string"}} for other in operation.also_gives}
        responses = {"200": {"description": operation.response.__doc__, "content": content}}
    problems = {
        429: "This address has asked too often. `Retry-After` says how many seconds to wait.",
        503: "The database is not answering. Try again.",
        **operation.problems,
    }
    if operation.parameters.model_fields or operation.body:
        problems[400] = "The request is not valid."
    if operation.needs_token or (operation.takes_token and not operation.is_public):
        problems[401] = "The token is missing or malformed."
    if operation.body:
        problems[413] = "The body is over 64 KiB."
    problem = _json_content(ProblemDetails, "application/problem+json")
    for status, meaning in sorted(problems.items()):
        responses[str(status)] = {"description": meaning, "content": problem}
    return responses


def _json_content(model: type[Model], media_type: str = "application/json") -> Json:
    example = {"example": model.example} if model.example else {}
    return {media_type: {"schema": {"$ref": _REFERENCE.format(model=model.__name__)}} | example}
