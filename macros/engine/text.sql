{# Text functions that the engines spell differently. Each takes SQL and returns SQL. #}

{% macro text_literal(value) -%}
    {{ return(adapter.dispatch('text_literal', 'contact_dedupe')(value)) }}
{%- endmacro %}

{% macro default__text_literal(value) -%}
    {{ return('null' if value is none else "'" ~ (value | string).replace("'", "''") ~ "'") }}
{%- endmacro %}


{# Text that compares and sorts by its bytes, whatever the database's locale. #}
{% macro as_text(value) -%}
    {{ return(adapter.dispatch('as_text', 'contact_dedupe')(value)) }}
{%- endmacro %}

{% macro default__as_text(value) -%}
    cast({{ value }} as text)
{%- endmacro %}

{% macro postgres__as_text(value) -%}
    (cast({{ value }} as text) collate "C")
{%- endmacro %}


{% macro is_ascii(text) -%}
    {{ return(adapter.dispatch('is_ascii', 'contact_dedupe')(text)) }}
{%- endmacro %}

{% macro default__is_ascii(text) -%}
    octet_length({{ text }}) = length({{ text }})
{%- endmacro %}

{% macro duckdb__is_ascii(text) -%}
    strlen({{ text }}) = length({{ text }})
{%- endmacro %}


{# Lower case in every script, with letters and their accents composed (NFC). #}
{% macro unicode_lower(text) -%}
    {{ return(adapter.dispatch('unicode_lower', 'contact_dedupe')(text)) }}
{%- endmacro %}

{% macro default__unicode_lower(text) -%}
    nfc_normalize(lower({{ text }}))
{%- endmacro %}

{% macro postgres__unicode_lower(text) -%}
    (normalize(lower(({{ text }}) collate "und-x-icu"), nfc) collate "C")
{%- endmacro %}


{# Ends a CTE whose columns are costly. Postgres would compute them again at each later mention. #}
{% macro compute_once() -%}
    {{ return(adapter.dispatch('compute_once', 'contact_dedupe')()) }}
{%- endmacro %}

{% macro default__compute_once() -%}
{%- endmacro %}

{% macro postgres__compute_once() -%}
    offset 0
{%- endmacro %}


{# For a select list: a row per space-separated word of `text`, as `word` and `word_number`. #}
{% macro unnest_words(text) -%}
    {{ return(adapter.dispatch('unnest_words', 'contact_dedupe')(text)) }}
{%- endmacro %}

{% macro default__unnest_words(text) -%}
    unnest(string_to_array({{ text }}, ' ')) as word,
    generate_subscripts(string_to_array({{ text }}, ' '), 1) as word_number
{%- endmacro %}
