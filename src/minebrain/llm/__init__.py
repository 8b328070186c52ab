"""Asking a language model: any endpoint, replies that are checked before they are used, and a known cost."""

from minebrain.llm.asker import Asker, Question
from minebrain.llm.budget import Limits, Meter
from minebrain.llm.doctor import check_model
from minebrain.llm.endpoint import Endpoint
from minebrain.llm.faults import Cancelled, NoUsableReply, OutOfBudget, Rejected
from minebrain.llm.model import Model, Request
from minebrain.llm.scripted import RecordedModel, ScriptedModel

__all__ = [
    "Asker",
    "Cancelled",
    "Endpoint",
    "Limits",
    "Meter",
    "Model",
    "NoUsableReply",
    "OutOfBudget",
    "Question",
    "RecordedModel",
    "Rejected",
    "Request",
    "ScriptedModel",
    "check_model",
]
