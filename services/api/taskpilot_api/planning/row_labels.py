"""Steps that read or reshape rows, in words that show what was understood."""

from collections.abc import Iterable, Iterator

from taskpilot.actions import ExtractRows, Transform
from taskpilot.shaping import Condition, Test, Total
from taskpilot_api.wording import count, listed, quoted

_TESTS: dict[Test, tuple[str, str]] = {
    "is": ("is", "is not"),
    "contains": ("contains", "does not contain"),
    "starts_with": ("starts with", "does not start with"),
    "ends_with": ("ends with", "does not end with"),
    "under": ("is under", "is not under"),
    "at_most": ("is at most", "is over"),
    "over": ("is over", "is not over"),
    "at_least": ("is at least", "is under"),
    "is_empty": ("is empty", "is not empty"),
}


def rows_label(step: ExtractRows) -> str:
    parts = [f"Read {_which(step)}"]
    if step.first_page:
        parts.append(f"from {_pages(step.first_page, step.max_pages)}")
    elif step.max_pages:
        parts.append(f"from up to {count(step.max_pages, 'page')}")
    elif step.follow:
        parts.append("from every page" if step.follow == "pages" else "as the page grows")
    if step.max_rows:
        parts.append(f"(the first {step.max_rows:,})")
    if step.details is not None:
        parts.append(
            f"with {_names(step.details) if step.details else 'details'} from each one's page"
        )
    return " ".join(parts)


def _pages(first: int, most: int | None) -> str:
    if most is None:
        return f"page {first:,} onwards"
    return f"page {first:,}" if most == 1 else f"pages {first:,} to {first + most - 1:,}"


def _which(step: ExtractRows) -> str:
    noun = step.shape or "list"
    if step.named:
        return f"the {quoted(step.named)} {noun}"
    if step.position:
        return f"the last {noun}" if step.position == -1 else f"{noun} {step.position}"
    return f"the {step.items or step.shape or 'rows'}"


def transform_label(step: Transform) -> str:
    text = "; ".join(_changes(step)) or "keep the rows as they are"
    return text[0].upper() + text[1:]


def _names(names: Iterable[str], joiner: str = "and") -> str:
    return listed(map(quoted, names), joiner)


def _changes(step: Transform) -> Iterator[str]:
    if step.where:
        joiner = " and " if step.match == "all" else " or "
        yield f"keep rows where {joiner.join(map(_condition, step.where))}"
    if step.distinct is not None:
        yield (
            f"remove duplicates by {_names(step.distinct)}"
            if step.distinct
            else "remove duplicates"
        )
    if step.order:
        keys = (quoted(key.column) + " descending" * key.descending for key in step.order)
        yield f"sort by {', then '.join(keys)}"
    if step.keep:
        yield f"keep the {'first' if step.keep > 0 else 'last'} {abs(step.keep):,}"
    if step.columns:
        yield f"keep {_names(column.name for column in step.columns)}"
    if step.without:
        yield f"leave out {_names(step.without)}"
    for column in (*step.columns, *step.renames):
        if column.rename:
            yield f"rename {quoted(column.name)} to {quoted(column.rename)}"
    if step.total:
        yield _total(step.total)


def _condition(condition: Condition) -> str:
    subject = quoted(condition.column) if condition.column else "a value"
    values = f" {_names(condition.values, 'or')}" if condition.values else ""
    return f"{subject} {_TESTS[condition.test][condition.negated]}{values}"


def _total(total: Total) -> str:
    of = quoted(total.column) if total.column else "the rows"
    figure = {"count": f"count {of}", "sum": f"add up {of}"}.get(
        total.kind, f"find the {total.kind} {of}"
    )
    return f"{figure} for each {quoted(total.by)}" if total.by else figure
