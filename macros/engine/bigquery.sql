{% macro bigquery__text_literal(value) %}
    {{ return("'" ~ value.replace('\\', '\\\\').replace("'", "\\'").replace('\n', '\\n').replace('\r', '\\r') ~ "'") }}
{% endmacro %}

{% macro bigquery__starts_with(text, start) %} {{ return(contact_dedupe.duckdb__starts_with(text, start)) }} {% endmacro %}

{% macro bigquery__contains(text, part) -%} (strpos({{ text }}, {{ part }}) > 0) {%- endmacro %}

{% macro bigquery__code_point(text) -%} unicode({{ text }}) {%- endmacro %}

{% macro bigquery__split_part(text, separator, number) -%}
    {%- set parts = 'split(' ~ text ~ ", '" ~ separator ~ "')" -%}
    {%- set parts = 'array_reverse(' ~ parts ~ ')' if number < 0 else parts -%}
    coalesce({{ parts }}[safe_ordinal({{ number | abs }})], left({{ text }}, 0))
{%- endmacro %}

{% macro bigquery__concat_ws(separator, texts) -%} array_to_string([{{ texts | join(', ') }}], '{{ separator }}') {%- endmacro %}

{% macro bigquery__join_in_order(text, separator, order_by) %}
    {{ return(contact_dedupe.duckdb__join_in_order(text, separator, order_by)) }}
{% endmacro %}

{% macro bigquery__edit_distance(a, b) -%} edit_distance({{ a }}, {{ b }}) {%- endmacro %}

{% macro bigquery__regex_like(text, pattern) -%}
    regexp_contains({{ text }}, {{ contact_dedupe.bigquery__text_literal('(?s)' ~ pattern) }})
{%- endmacro %}

{# It refuses a second capturing group. #}
{% macro bigquery__regex_extract(text, pattern) -%}
    {%- set pieces = contact_dedupe.cut_at_groups(pattern) -%}
    {%- set first = pieces.index('(') + 1 -%}
    {%- set one_group -%}
        (?s){{ pieces[:first] | join }}{% for piece in pieces[first:] %}{{ '(?:' if piece == '(' else piece }}{% endfor %}
    {%- endset -%}
    nullif(regexp_extract({{ text }}, {{ contact_dedupe.bigquery__text_literal(one_group) }}), '')
{%- endmacro %}

{# It replaces every match, so to be the only one, the first takes in the rest of the text. #}
{% macro bigquery__regex_replace(text, pattern, replacement, first_only) -%}
    {%- set whole = '(?:' ~ pattern ~ ')(.*)' if first_only else pattern -%}
    {%- set written = replacement ~ ('\\' ~ contact_dedupe.cut_at_groups(whole).count('(') if first_only else '') -%}
    regexp_replace({{ text }}, {{ contact_dedupe.bigquery__text_literal('(?s)' ~ whole) }}, {{ contact_dedupe.bigquery__text_literal(written) }})
{%- endmacro %}

{% macro bigquery__data_type(name) %}
    {{ return({'text': 'string', 'varchar(255)': 'string', 'double precision': 'float64', 'timestamp': 'datetime'}.get(name, name)) }}
{% endmacro %}

{# A cast takes no number of digits. #}
{% macro bigquery__as_decimal(value, digits, places) -%} round(cast({{ value }} as numeric), {{ places }}) {%- endmacro %}

{% macro bigquery__add_minutes(timestamp, minutes) -%} datetime_add({{ timestamp }}, interval ({{ minutes }}) minute) {%- endmacro %}

{% macro bigquery__seconds_between(earlier, later) -%} (datetime_diff({{ later }}, {{ earlier }}, microsecond) / 1e6) {%- endmacro %}

{% macro bigquery__hash_values(expressions) -%} farm_fingerprint(format('%T', struct({{ expressions | join(', ') }}))) {%- endmacro %}

{# A column of nothing but nulls would be taken for numbers. #}
{% macro bigquery__rows_of(columns, rows) -%}
    select * from unnest([
        {%- for row in contact_dedupe.literal_rows(rows) %}
        struct({% for cell in row %}{{ 'cast(null as string)' if cell == 'null' else cell }} as {{ columns[loop.index0] }}{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
        {%- endfor %}
    ])
{%- endmacro %}

{% macro bigquery__words_of(relation, text) -%}
    (select * from {{ relation }} cross join unnest(split({{ text }}, ' ')) as word with offset as word_number)
{%- endmacro %}

{% macro bigquery__recursive_cte(name, columns, steps) -%} {{ name }} {%- endmacro %}

{% macro bigquery__column_default(sql) %}
    {{ return({"timezone('UTC', now())": 'current_datetime()', 'cast(gen_random_uuid() as text)': 'generate_uuid()'}.get(sql, sql)) }}
{% endmacro %}

{% macro bigquery__load_seed_rows(model, agate_table) %}
    {% set types = {} %}
    {% for column, type in model.config.column_types.items() %} {% do types.update({column: contact_dedupe.bigquery__data_type(type)}) %} {% endfor %}
    {{ return(dbt.load_csv_rows(dict(model, config=dict(model.config, column_types=types)), agate_table)) }}
{% endmacro %}
