{% macro spark__engine_version() -%} version() {%- endmacro %}

{# It reads backslashes as escapes, and replaces ${name} even inside quotes. #}
{% macro spark__text_literal(value) %}
    {{ return("'" ~ value.replace('\\', '\\\\').replace("'", "\\'").replace('${', '\\u0024{') ~ "'") }}
{% endmacro %}

{# It has no function for NFC, but ships ICU. #}
{% macro spark__unicode_lower(text) -%}
    try_reflect('com.ibm.icu.text.Normalizer', 'compose', lower({{ text }}), false)
{%- endmacro %}

{% macro spark__trim_side(side, text, characters) -%}
    trim({{ 'leading' if side == 'ltrim' else 'trailing' }} '{{ characters }}' from {{ text }})
{%- endmacro %}

{% macro spark__words_of(relation, text) -%}
    (select *, posexplode(split({{ text }}, ' ')) as (word_number, word) from {{ relation }} as lines)
{%- endmacro %}

{# Java's $ also matches before a last line break. #}
{% macro java_regex(pattern) %}
    {{ return(contact_dedupe.spark__text_literal('(?s)' ~ modules.re.sub('[$](?=$|[|)])', '\\\\z', pattern))) }}
{% endmacro %}

{% macro spark__regex_like(text, pattern) -%} regexp_like({{ text }}, {{ contact_dedupe.java_regex(pattern) }}) {%- endmacro %}

{% macro spark__regex_extract(text, pattern) -%}
    nullif(regexp_extract({{ text }}, {{ contact_dedupe.java_regex(pattern) }}, 1), '')
{%- endmacro %}

{# It replaces every match, so to be the only one, the first takes in the rest of the text. #}
{% macro spark__regex_replace(text, pattern, replacement, first_only) -%}
    {%- set whole = '(?:' ~ pattern ~ ')(?<rest>.*)' if first_only else pattern -%}
    {%- set written = replacement.replace('\\', '$') ~ ('${rest}' if first_only else '') -%}
    regexp_replace({{ text }}, {{ contact_dedupe.java_regex(whole) }}, {{ contact_dedupe.spark__text_literal(written) }})
{%- endmacro %}

{# Its own timestamp shifts with the session's time zone. #}
{% macro spark__data_type(name) %}
    {{ return({'text': 'string', 'double precision': 'double', 'timestamp': 'timestamp_ntz'}.get(name, name)) }}
{% endmacro %}

{% macro spark__seconds_between(earlier, later) -%} cast({{ later }} - {{ earlier }} as decimal(20, 6)) {%- endmacro %}

{# It passes over a null, which would make (null, x) equal to (x, null). #}
{% macro spark__hash_values(expressions) -%}
    xxhash64({% for expression in expressions %}{{ expression }}, isnull({{ expression }}){{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro spark__recursive_cte(name, columns, steps) -%}
    {{ contact_dedupe.default__recursive_cte(name, columns, steps) }} max recursion level {{ steps }}
{%- endmacro %}

{% macro spark__column_default(sql) %}
    {{ return({"timezone('UTC', now())": "convert_timezone('UTC', localtimestamp())", 'false': 'false'}.get(sql)) }}
{% endmacro %}

{% macro spark__load_seed_rows(model, agate_table) %}
    {% set sql %}
        insert into {{ this }}
        select
            {% for name in agate_table.column_names -%}
                cast(col{{ loop.index }} as {{ model.config.column_types[name] }}){{ ', ' if not loop.last }}
            {%- endfor %}
        from values
        {% for row in agate_table.rows -%}
            ({% for value in row %}{{ contact_dedupe.text_literal(value) }}{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
        {% endfor %}
    {% endset %}
    {% do adapter.add_query(sql, abridge_sql_log=true) %}
    {{ return(sql) }}
{% endmacro %}
