import subprocess
import sys
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minebrain.errors import BadInput
from minebrain.journal import FILE_NAME, Journal, read_events
from minebrain.journal.reader import MAX_LINE_BYTES

START = b'{"type":"run_started","tick":0,"format":1}\n'
SAID = '{"type":"said","tick":5,"text":"héllo\u2028"}\n'.encode()


def holding(directory, data):
    (directory / FILE_NAME).write_bytes(data)
    return directory


def test_each_event_is_on_disk_at_once_and_watchers_see_the_same(tmp_path):
    seen, held = [], {"stick": 1}
    with Journal(tmp_path / "new" / "run") as journal:
        journal.clock = lambda: 7
        journal.subscribe(seen.append)
        journal.log("state", at=(1, 2, 3), inventory=held, health=float("nan"), text="NaN 木\n\ud83d")
        held.clear()
        expected = {"type": "state", "tick": 7, "at": [1, 2, 3], "inventory": {"stick": 1}}
        assert list(read_events(journal.directory)) == seen == [expected | {"health": None, "text": "NaN 木\n?"}]
        assert journal.events == []
    journal.log("notice", message="too late")
    assert list(read_events(journal.directory)) == seen


def test_threads_do_not_tear_each_others_lines(tmp_path):
    with Journal(tmp_path) as journal:
        threads = [
            threading.Thread(target=lambda: [journal.log("said", text="a" * 9000) for _ in range(50)]) for _ in range(4)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert len(list(read_events(tmp_path))) == 200


def test_two_runs_cannot_write_one_directory_but_a_killed_run_frees_it(tmp_path):
    code = (
        "import sys, pathlib; from minebrain.journal import Journal; "
        "j = Journal(pathlib.Path(sys.argv[1])); j.log('said'); print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        with pytest.raises(BadInput, match="Another run"):
            Journal(tmp_path, resume=True)
        run.kill()
    Journal(tmp_path, resume=True).close()


def test_an_earlier_run_is_not_written_over(tmp_path):
    with pytest.raises(BadInput, match="minebrain resume"):
        Journal(holding(tmp_path, START))
    Journal(tmp_path, resume=True).close()
    assert (tmp_path / FILE_NAME).read_bytes() == START


def test_a_file_is_no_run_directory(tmp_path):
    with pytest.raises(BadInput, match="Choose another directory"):
        Journal(holding(tmp_path, START) / FILE_NAME)


def test_a_run_that_was_cut_at_any_byte_resumes_with_its_whole_events(tmp_path):
    whole = START + SAID
    for cut in range(len(whole) + 1):
        with Journal(holding(tmp_path, whole[:cut]), resume=True) as journal:
            journal.log("notice")
        kept = ["run_started"] * (cut >= len(START) - 1) + ["said"] * (cut >= len(whole) - 1)
        assert [event["type"] for event in read_events(tmp_path)] == [*kept, "notice"]


def test_a_journal_that_was_saved_on_windows_is_read(tmp_path):
    saved = b"\xef\xbb\xbf" + (START + b"\n" + SAID).replace(b"\n", b"\r\n")
    assert [event["tick"] for event in read_events(holding(tmp_path, saved))] == [0, 5]


UNREADABLE = {
    "foreign": (b'{"name": "x"}\n', "not a minebrain journal"),
    "foreign and unended": (b"dear diary", "not a minebrain journal"),
    "damaged": (START + b"oops\n" + SAID, "damaged: line 2"),
    "newer": (START.replace(b":1}", b":3}"), "Upgrade minebrain"),
    "UTF-16": (START.decode().encode("utf-16"), "Save it as UTF-8"),
    "deep": (START + b"[" * 100_000 + b"\n", "damaged: line 2"),
    "long": (START + b"a" * (MAX_LINE_BYTES + 1), "longer than the limit"),
    "missing": (None, "There is no journal.jsonl"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_what_cannot_be_read_is_named_and_left_as_it_is(tmp_path, case):
    data, told = UNREADABLE[case]
    if data:
        holding(tmp_path, data)
    with pytest.raises(BadInput, match=told):
        list(read_events(tmp_path))
    with pytest.raises(BadInput, match=told):
        Journal(tmp_path, resume=True)
    assert [path.read_bytes() for path in tmp_path.glob(FILE_NAME)] == ([data] if data else [])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([START, SAID, SAID[:20], b"\n", b"\r", b"[]", b"\0"]) | st.binary(max_size=4)))
def test_any_bytes_give_events_or_a_plain_error(tmp_path_factory, pieces):
    directory = holding(tmp_path_factory.mktemp("run"), b"".join(pieces))
    try:
        assert {event["type"] for event in read_events(directory)} <= {"run_started", "said"}
    except BadInput as error:
        assert FILE_NAME in str(error)


def test_a_line_that_would_fill_the_memory_is_refused_unparsed(tmp_path):
    crowded = b'{"type":"said","tick":1,"text":[' + b"{}," * 1_000_000 + b"{}]}\n"
    with pytest.raises(BadInput, match="line 2 holds more than the limit of 1,000,000 brackets"):
        list(read_events(holding(tmp_path, START + crowded)))
