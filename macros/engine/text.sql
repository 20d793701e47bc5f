{# Text functions that the engines spell differently. Each takes SQL and returns SQL. #}

{% macro text_literal(value) -%}
    {{ return(adapter.dispatch('text_literal', 'contact_dedupe')(value)) }}
{%- endmacro %}

{% macro default__text_literal(value) -%}
    {{ return('null' if value is none else "'" ~ (value | string).replace("'", "''") ~ "'") }}
{%- endmacro %}

{# Spark reads backslashes as escapes, and replaces ${name} even inside quotes. #}
{% macro spark__text_literal(value) -%}
    {%- set escaped = (value | string).replace('\\', '\\\\').replace("'", "\\'").replace('${', '\\u0024{') -%}
    {{ return('null' if value is none else "'" ~ escaped ~ "'") }}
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

{% macro spark__as_text(value) -%}
    cast({{ value }} as string)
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

{# Spark has no function for NFC, but ships ICU. #}
{% macro spark__unicode_lower(text) -%}
    try_reflect('com.ibm.icu.text.Normalizer', 'compose', lower({{ text }}), false)
{%- endmacro %}


{# For a select list: a row per space-separated word of `text`, as `word` and `word_number`. #}
{% macro unnest_words(text) -%}
    {{ return(adapter.dispatch('unnest_words', 'contact_dedupe')(text)) }}
{%- endmacro %}

{% macro default__unnest_words(text) -%}
    unnest(string_to_array({{ text }}, ' ')) as word,
    generate_subscripts(string_to_array({{ text }}, ' '), 1) as word_number
{%- endmacro %}

{% macro spark__unnest_words(text) -%}
    posexplode(split({{ text }}, ' ')) as (word_number, word)
{%- endmacro %}


{% macro starts_with(text, start) -%}
    {{ return(adapter.dispatch('starts_with', 'contact_dedupe')(text, start)) }}
{%- endmacro %}

{% macro default__starts_with(text, start) -%} starts_with({{ text }}, {{ start }}) {%- endmacro %}

{% macro spark__starts_with(text, start) -%} startswith({{ text }}, {{ start }}) {%- endmacro %}


{# An aggregate: the values that are not null, in order, with the plain string `separator` between. #}
{% macro join_in_order(text, separator, order_by) -%}
    {{ return(adapter.dispatch('join_in_order', 'contact_dedupe')(text, separator, order_by)) }}
{%- endmacro %}

{% macro default__join_in_order(text, separator, order_by) -%}
    string_agg({{ text }}, '{{ separator }}' order by {{ order_by }})
{%- endmacro %}

{% macro spark__join_in_order(text, separator, order_by) -%}
    string_agg({{ text }}, '{{ separator }}') within group (order by {{ order_by }})
{%- endmacro %}
