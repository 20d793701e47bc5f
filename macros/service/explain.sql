{# Prints what `contact-dedupe explain` prints, by running the same stored query. #}
{% macro explain(a, b=none) %}
    {% if not execute %} {{ return('') }} {% endif %}
    {% if not contact_dedupe.engine_has('transactions') %}
        {% do contact_dedupe.stop('explain works on DuckDB and Postgres, but the target is ' ~ target.type ~ '.') %}
    {% endif %}
    {% set asked = [] %}
    {% for id in ([a] if b is none else [a, b]) %}
        {% if id is not string %}
            {% do contact_dedupe.stop('put each id in quotes, as in --args \'{a: "007", b: "12"}\'. YAML reads 007 as the number 7.') %}
        {% endif %}
        {% do asked.append({'side': loop.index, 'given_id': id}) %}
    {% endfor %}

    {% set build = contact_dedupe.built_relation(graph.nodes['model.contact_dedupe.service_dedupe__build']) %}
    {% set column = 'explain_group_query' if b is none else 'explain_pair_query' %}
    {% set stored = run_query('select * from ' ~ build) if build else [] %}
    {% if not stored | length or column not in stored.column_names %}
        {% do contact_dedupe.stop('no build of this version has finished here. Run `dbt build` first.') %}
    {% endif %}

    {% set query = stored[0][column].replace('$1', contact_dedupe.text_literal(tojson(asked)), 1) %}
    {% set tuning = contact_dedupe.tune_session() | trim %}
    {% set lines = run_query(tuning ~ ';' ~ query if tuning else query) %}
    {% set text = lines | map(attribute='printed') | map('default', '', true) | join('\n') %}
    {% do contact_dedupe.stop(text) if lines[0].is_problem else print(text) %}
{% endmacro %}


{# Puts analyses/stored_queries/explain together. Each part may read those before it, by these names. #}
{% macro explain_queries() %}
    {% set part = {} %}
    {% for name in ['named', 'scored', 'typed_and_cleaned', 'group_links'] %}
        {% do part.update({name: name ~ ' as materialized (' ~ contact_dedupe.rerun('dedupe_explain_' ~ name) ~ ')'}) %}
    {% endfor %}
    {% set laid_out = ') select * from (' ~ contact_dedupe.rerun('dedupe_explain_layout') ~ ') as laid_out order by line_number' %}
    {% set start = 'with ' ~ [part.named, part.typed_and_cleaned, part.group_links] | join(', ') ~ ', ' %}
    {{ return({
        'score_query': 'with ' ~ part.named ~ ', ' ~ part.scored ~ ' select * from scored',
        'explain_pair_query': start ~ part.scored ~ ', told as (' ~ contact_dedupe.rerun('dedupe_explain_pair') ~ laid_out,
        'explain_group_query': start ~ 'told as (' ~ contact_dedupe.rerun('dedupe_explain_group') ~ laid_out,
    }) }}
{% endmacro %}


{% macro in_decimals(number, digits=6) -%} cast(cast({{ number }} as decimal(18, {{ digits }})) as text) {%- endmacro %}


{# A staged contact's name, as it was typed. #}
{% macro typed_name(contact) -%}
    coalesce(
        case when {{ contact }}.first_name is null or {{ contact }}.last_name is null then {{ contact }}.full_name end,
        nullif(concat_ws(' ', {{ contact }}.first_name, {{ contact }}.middle_name, {{ contact }}.last_name, {{ contact }}.suffix), ''),
        'no name'
    )
{%- endmacro %}


{# `holds` is the reason's row of dedupe_hold_reasons, which has none for the user's own identifiers. #}
{% macro hold_in_words(holds, reason) -%}
    coalesce({{ holds }}.description, replace(replace({{ reason }}, 'different_own_', 'they differ in their '), '_', ' '))
{%- endmacro %}
