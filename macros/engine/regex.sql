{#
    `text` is SQL; `pattern` and `replacement` are plain strings. Patterns must mean the same to RE2
    and to Postgres: no \b, \p, lookarounds or lazy repeats. Where alternatives overlap, RE2 takes
    the first and Postgres the longest, so put the longest first or anchor what follows.
#}

{# (?s) lets a dot match a line break in RE2, as it does in Postgres. #}
{% macro regex_literal(pattern) -%}
    {{ return(contact_dedupe.text_literal('(?s)' ~ pattern)) }}
{%- endmacro %}


{% macro regex_like(text, pattern) -%}
    {{ return(adapter.dispatch('regex_like', 'contact_dedupe')(text, contact_dedupe.regex_literal(pattern))) }}
{%- endmacro %}

{% macro default__regex_like(text, pattern) -%}
    regexp_matches({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro postgres__regex_like(text, pattern) -%}
    (({{ text }}) ~ {{ pattern }})
{%- endmacro %}


{# One group of the first match. Null where there is no match, or the group is empty. #}
{% macro regex_extract(text, pattern, group=1) -%}
    {{ return(adapter.dispatch('regex_extract', 'contact_dedupe')(text, contact_dedupe.regex_literal(pattern), group)) }}
{%- endmacro %}

{% macro default__regex_extract(text, pattern, group) -%}
    nullif(regexp_extract({{ text }}, {{ pattern }}, {{ group }}), '')
{%- endmacro %}

{% macro postgres__regex_extract(text, pattern, group) -%}
    nullif((regexp_match({{ text }}, {{ pattern }}))[{{ group }}], '')
{%- endmacro %}


{% macro regex_replace(text, pattern, replacement='', first_only=false) -%}
    regexp_replace({{ text }}, {{ contact_dedupe.regex_literal(pattern) }}, {{ contact_dedupe.text_literal(replacement) }}{{ '' if first_only else ", 'g'" }})
{%- endmacro %}


{# Applies a list of (pattern, replacement) in order. #}
{% macro regex_rewrite(text, rules) -%}
    {%- set result = namespace(sql=text) -%}
    {%- for pattern, replacement in rules -%}
        {%- set result.sql = contact_dedupe.regex_replace(result.sql, pattern, replacement) -%}
    {%- endfor -%}
    {{ return(result.sql) }}
{%- endmacro %}


{#
    Ends a CTE in a long chain of regex steps, in place of compute_once(). Postgres keeps 32 compiled
    regexes and takes each row through every step, so it would compile them anew for each row. A sort
    by a column that the step computes makes it finish the step first.
#}
{% macro finish_regex_step(computed_column) -%}
    {{ return(adapter.dispatch('finish_regex_step', 'contact_dedupe')(computed_column)) }}
{%- endmacro %}

{% macro default__finish_regex_step(computed_column) -%}
{%- endmacro %}

{% macro postgres__finish_regex_step(computed_column) -%}
    order by {{ computed_column }} offset 0
{%- endmacro %}
