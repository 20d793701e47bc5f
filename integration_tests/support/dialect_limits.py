"""What BigQuery or Snowflake refuses although its stand-in does not, by the vendors' references."""

import re

import sqlglot
from sqlglot import exp

# Each is in Snowflake's reference. Look up a new one, and its arguments, before you add it.
SNOWFLAKE_FUNCTIONS = set(
    """
    abs avg boolor_agg cast ceil coalesce collate concat count current_version dateadd datediff
    decimal dense_rank editdistance exp extract first_value flatten floor greatest hash lag lead
    least left length listagg ln lower lpad ltrim max md5 min mod nullif octet_length position rank
    regexp_like regexp_replace regexp_substr repeat replace right round row_number rtrim split
    split_part sqrt substr sum sysdate translate trim unicode upper uuid_string varchar
    """.split()  # noqa: SIM905
)
TEXT_AND_COMMENTS = r"(?s)'(?:[^']|'')*'|--[^\n]*|/\*.*?\*/"


def breaches(sql, engine):
    found = set()
    if engine == "snowflake":
        called = re.findall(r"\b(\w+)\(", re.sub(TEXT_AND_COMMENTS, "", sql).lower())
        found |= {f"the function {name}" for name in set(called) - SNOWFLAKE_FUNCTIONS}
    for statement in filter(None, sqlglot.parse(sql, engine)) if "select" in sql else []:
        for node in statement.find_all(exp.Join, exp.Select, exp.With, exp.CTE):
            found.update(_breaches_at(node, engine))
    return found


def _breaches_at(node, engine):
    if isinstance(node, exp.Join) and (condition := node.args.get("on")):
        terms = condition.flatten() if isinstance(condition, exp.And) else [condition]
        if condition.find(exp.Select):
            yield "a subquery in a join's condition"
        if node.side and not any(map(_equates_columns, terms)):
            yield "an outer join without an equality"
    is_recursive = isinstance(node, exp.With) and node.recursive
    if is_recursive and engine == "bigquery" and node.parent.find_ancestor(exp.Select):
        yield "a recursive CTE in a subquery"
    if isinstance(node, exp.CTE) and engine == "snowflake":
        inner = [cte.alias for cte in node.this.find_all(exp.CTE)]
        if node.alias in inner:
            yield f"a CTE within one of its own name, {node.alias}, which passes for recursion"
    if isinstance(node, exp.Select):
        if node.args.get("windows") and engine == "snowflake":
            yield "a named window"
        if not _is_plain_or_a_semi_join(node):
            yield "a correlated subquery that is no plain `exists`"


def _equates_columns(term):
    return isinstance(term, exp.EQ) and term.left.find(exp.Column) and term.right.find(exp.Column)


def _is_plain_or_a_semi_join(select):
    own = {it.alias_or_name.lower() for it in select.find_all(exp.Table, exp.Subquery, exp.Lateral)}
    outer = [it for it in select.find_all(exp.Column) if it.table.lower() not in {"", *own}]
    holder = select.parent
    while isinstance(holder, exp.Exists | exp.Not | exp.And):
        holder = holder.parent
    by_equality = all(isinstance(it.find_ancestor(exp.Predicate), exp.EQ) for it in outer)
    return not outer or (by_equality and isinstance(holder, exp.Where))
