"""Writes users' files safely: whole, or not at all."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text

_NOT_WRITTEN = Text("{path}: cannot be written: {why}", "{path}：无法写入：{why}")
_NO_FOLDER = Text("{path}: cannot be used as a folder: {why}", "{path}：无法用作文件夹：{why}")
_IN_CHINESE = {
    errno.ENOENT: "没有这个文件或文件夹",
    errno.EACCES: "没有权限",
    errno.EPERM: "没有权限",
    errno.EEXIST: "已有同名文件",
    errno.EISDIR: "这是一个文件夹",
    errno.ENOTDIR: "路径中有一段不是文件夹",
    errno.ENOSPC: "磁盘已满",
    errno.EROFS: "磁盘是只读的",
    errno.ENAMETOOLONG: "文件名过长",
}


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write a whole file or nothing: what was there stays until its replacement is complete."""
    with _refusing(path, _NOT_WRITTEN):
        data = text.encode()
        if Path(path).exists() and not Path(path).is_file():  # A pipe or device stays what it is.
            Path(path).write_bytes(data)
        else:
            replace_file(Path(os.path.realpath(path)), data)


def probe(path: str | os.PathLike[str]) -> None:
    """Raise `BadInput` if `write_text` would. It really writes, and leaves all as it was."""
    with _refusing(path, _NOT_WRITTEN):
        if os.fspath(path).endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if Path(path).is_fifo():  # To open and close it would end its reader's input.
            return
        if not Path(path).exists():
            _try_new(Path(os.path.realpath(path)))
            return
        with Path(path).open("ab", buffering=0) as file:
            file.write(b"")
        if Path(path).is_file():
            _try_new(_draft_in(Path(os.path.realpath(path)).parent))


def probe_folder(path: str | os.PathLike[str]) -> None:
    """Make a folder if it is missing, and raise `BadInput` unless it takes new files."""
    with _refusing(path, _NO_FOLDER):
        Path(path).mkdir(parents=True, exist_ok=True)
        _try_new(_draft_in(Path(path)))


def probe_new_folder(path: str | os.PathLike[str]) -> None:
    """As `probe_folder`, but a folder that was missing stays so."""
    with _refusing(path, _NO_FOLDER), ExitStack() as undo:
        _try_new(_draft_in(_make_folder(path, undo)))


def write_folder(
    path: str | os.PathLike[str], files: Mapping[str, str], stale: Iterable[str] = ()
) -> None:
    """Put all these texts in a folder and remove the `stale` files; or else leave all as it was.

    The texts are written aside first. Then each old file is moved out and the new one moved in,
    and a failure or an interrupt moves them all back.
    """
    import shutil  # It brings in the compression libraries, which the engine can do without.

    with _refusing(path, _NOT_WRITTEN), ExitStack() as undo:
        folder = _make_folder(path, undo)
        drafts = _draft_in(folder)
        undo.callback(shutil.rmtree, drafts, ignore_errors=True)
        drafts.mkdir()
        for name, text in files.items():
            (drafts / name).write_bytes(text.encode())
        for name in dict.fromkeys([*stale, *files]):
            if (folder / name).is_dir():
                raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
            if os.path.lexists(folder / name):
                _move(folder / name, drafts / f"{name}.old", undo)
            if name in files:
                _move(drafts / name, folder / name, undo)
        undo.pop_all()
        try:
            shutil.rmtree(drafts)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)  # Even if that was interrupted.


def _make_folder(path: str | os.PathLike[str], undo: ExitStack) -> Path:
    if not os.fspath(path):
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
    folder = Path(os.path.realpath(path))
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            undo.callback(_quietly, each.rmdir)
            each.mkdir()
    return folder


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    undo.callback(_quietly, lambda: os.path.lexists(source) or target.rename(source))
    source.rename(target)


def _quietly(step: Callable[[], object]) -> None:
    with suppress(OSError):
        step()


@contextmanager
def _refusing(path: str | os.PathLike[str], message: Text) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        missing = isinstance(error, FileNotFoundError) and not Path(path).parent.exists()
        why = Text("its folder does not exist", "所在文件夹不存在") if missing else cause(error)
        raise BadInput(message.format(path=os.fspath(path), why=why)) from None


def cause(error: Exception) -> Text:
    """Why a file could not be read or written, in the system's words."""
    words = str(getattr(error, "strerror", None) or error)
    return Text(words, _IN_CHINESE.get(getattr(error, "errno", 0), words))


def _draft_in(folder: Path) -> Path:
    return folder / f".{os.urandom(8).hex()}.tmp"


def _try_new(path: Path) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(b"\n")
    finally:
        path.unlink()


def replace_file(target: Path, data: bytes) -> None:
    """Put a complete file in place in one step."""
    draft = _draft_in(target.parent)
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
