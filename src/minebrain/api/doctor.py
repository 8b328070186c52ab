"""Whether a config's server and model can be used."""

from collections.abc import Callable, Iterator

from minebrain.api import factory
from minebrain.api.previews import first_prompt
from minebrain.config import Config
from minebrain.errors import Finding, Unavailable
from minebrain.llm.doctor import check_model
from minebrain.llm.tokens import estimate_tokens
from minebrain.node_bridge.checks import check_node, check_packages, check_server
from minebrain.prompts.assembly import CHANGING_TOKENS


def examine(config: Config, notify: Callable[[str], None]) -> Iterator[Finding]:
    """Nothing is contacted that the config or the flags do not name."""
    yield from (node := check_node())
    if all(finding.ok for finding in node):
        yield from check_packages(notify)
    if config.world.server:
        yield from check_server(config.world.server, config.world.auth)
    else:
        yield Finding("server", True, "None is named, so the simulator is used.", "To check one, add --server HOST.")
    if not config.model.name:
        yield Finding("model", True, "None is named, so the offline brain plays.", "To check one, add --model NAME.")
        return
    largest_prompt = sum(estimate_tokens(part.text) for part in first_prompt(config)[:-1])
    largest_prompt += CHANGING_TOKENS[config.prompt.size]
    for settings in (config.model, config.model.planning()) if config.model.planner else (config.model,):
        try:
            yield from check_model(factory.open_endpoint(settings), largest_prompt, notify)
        except Unavailable as error:
            yield Finding("model", False, str(error), "")
