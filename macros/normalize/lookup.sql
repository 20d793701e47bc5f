{# The seed `dedupe_<name>` with the rows of the setting `extra_<name>`, which win over the seed's. #}
{% macro lookup(name) -%}
    {%- set text_columns, key_length, typed_columns = contact_dedupe.lookup_columns(name) -%}
    {%- set columns = text_columns + typed_columns | list -%}
    {%- set key = text_columns[:key_length] | join(', ') -%}
    {%- set extra_rows = [] if name == 'countries' else contact_dedupe.setting('extra_' ~ name) -%}

    {#- dbt loads the word "null" as a null on some engines. -#}
    {%- set seed_rows -%}
        select
            {%- for column in text_columns %}
            {{ contact_dedupe.as_text("coalesce(" ~ column ~ ", 'null')") }} as {{ column }}{{ ',' if not loop.last }}
            {%- endfor %}
            {%- for column in typed_columns %}, {{ column }}{% endfor %}
        from {{ ref('contact_dedupe', 'dedupe_' ~ name) }}
    {%- endset -%}

    {%- if not extra_rows -%}
        ({{ seed_rows }})
    {%- else -%}
        {%- set rows = [] -%}
        {%- for row in extra_rows -%}
            {%- set cells = [] -%}
            {%- for column in text_columns %}{% do cells.append(row[column] | string) %}{% endfor -%}
            {%- for column, default in typed_columns.items() %}{% do cells.append(row.get(column, default)) %}{% endfor -%}
            {%- do rows.append(cells + [loop.index]) -%}
        {%- endfor -%}
        (
            select {{ columns | join(', ') }}
            from (
                select *, row_number() over (partition by {{ key }} order by precedence desc) as choice
                from (
                    select *, 0 as precedence from ({{ seed_rows }}) as seed_rows
                    union all
                    select
                        {%- for column in text_columns %}
                        {{ contact_dedupe.fold_text('trim(' ~ column ~ ')') }},
                        {%- endfor %}
                        {%- for column in typed_columns %} {{ column }},{% endfor %} precedence
                    from ({{ contact_dedupe.rows_of(columns + ['precedence'], rows) }}) as extra_rows
                ) as all_rows
            ) as ranked
            where choice = 1
        )
    {%- endif -%}
{%- endmacro %}


{# A lookup's text columns, how many of them are its key, and its other columns with their defaults. #}
{% macro lookup_columns(name) %}
    {{ return({
        'address_abbreviations': (['word', 'abbreviation', 'kind'], 1, {}),
        'common_names': (['kind', 'name'], 2, {}),
        'countries': (['country', 'calling_code', 'iso_code'], 1, {}),
        'email_domains': (['domain', 'canonical_domain'], 1, {'ignores_dots': false, 'ignores_plus_tag': false}),
        'filler_values': (['field', 'value'], 2, {}),
        'nicknames': (['name', 'nickname'], 2, {'confidence': 1.0}),
        'role_inboxes': (['username'], 1, {}),
        'words': (['list', 'word'], 2, {'means': ''}),
    }[name]) }}
{% endmacro %}


{# Whether `value` is listed as filler for any of `fields`. Null where the value is. #}
{% macro is_filler(value, fields) -%}
    {{ value }} in (
        select filler.value from {{ contact_dedupe.lookup('filler_values') }} as filler
        where filler.field in ('{{ fields | join("', '") }}')
    )
{%- endmacro %}
