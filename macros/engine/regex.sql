{#
    `text` is SQL; `pattern` and `replacement` are plain strings. Patterns must mean the same to RE2,
    Postgres and Java: no \b, \p, lookarounds or lazy repeats. Where alternatives overlap, Postgres takes
    the longest and the others the first, so put the longest first or anchor what follows.
#}

{% macro regex_literal(pattern) -%}
    {{ return(adapter.dispatch('regex_literal', 'contact_dedupe')(pattern)) }}
{%- endmacro %}

{# (?s) lets a dot match a line break, as it does in Postgres. #}
{% macro default__regex_literal(pattern) -%}
    {{ return(contact_dedupe.default__text_literal('(?s)' ~ pattern)) }}
{%- endmacro %}

{# Java's $ also matches before a last line break. #}
{% macro spark__regex_literal(pattern) -%}
    {{ return(contact_dedupe.spark__text_literal('(?s)' ~ modules.re.sub('[$](?=$|[|)])', '\\\\z', pattern))) }}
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

{% macro spark__regex_like(text, pattern) -%}
    regexp_like({{ text }}, {{ pattern }})
{%- endmacro %}


{# The first group of the first match. Null where there is no match, or the group is empty. #}
{% macro regex_extract(text, pattern) -%}
    {{ return(adapter.dispatch('regex_extract', 'contact_dedupe')(text, contact_dedupe.regex_literal(pattern))) }}
{%- endmacro %}

{% macro default__regex_extract(text, pattern) -%}
    nullif(regexp_extract({{ text }}, {{ pattern }}, 1), '')
{%- endmacro %}

{% macro postgres__regex_extract(text, pattern) -%}
    nullif((regexp_match({{ text }}, {{ pattern }}))[1], '')
{%- endmacro %}


{% macro regex_replace(text, pattern, replacement='', first_only=false) -%}
    {{ return(adapter.dispatch('regex_replace', 'contact_dedupe')(text, pattern, replacement, first_only)) }}
{%- endmacro %}

{% macro default__regex_replace(text, pattern, replacement, first_only) -%}
    regexp_replace({{ text }}, {{ contact_dedupe.default__regex_literal(pattern) }}, {{ contact_dedupe.default__text_literal(replacement) }}{{ '' if first_only else ", 'g'" }})
{%- endmacro %}

{# Spark replaces every match, so to be the only one, the first takes in the rest of the text. #}
{% macro spark__regex_replace(text, pattern, replacement, first_only) -%}
    {%- set whole = '(?:' ~ pattern ~ ')(?<rest>.*)' if first_only else pattern -%}
    {%- set written = replacement.replace('\\', '$') ~ ('${rest}' if first_only else '') -%}
    regexp_replace({{ text }}, {{ contact_dedupe.spark__regex_literal(whole) }}, {{ contact_dedupe.spark__text_literal(written) }})
{%- endmacro %}


{# Applies a list of (pattern, replacement) in order. #}
{% macro regex_rewrite(text, rules) -%}
    {%- set result = namespace(sql=text) -%}
    {%- for pattern, replacement in rules -%}
        {%- set result.sql = contact_dedupe.regex_replace(result.sql, pattern, replacement) -%}
    {%- endfor -%}
    {{ return(result.sql) }}
{%- endmacro %}
