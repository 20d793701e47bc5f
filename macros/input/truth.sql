{% macro truth_spellings() %}
    {{ return({'contact_id': [], 'person_id': [], 'source': [], 'tenant_id': []}) }}
{% endmacro %}


{# The contacts whose person is known. #}
{% macro read_truth() -%}
    {%- set relation = contact_dedupe.input_relation('truth') -%}
    {%- set columns = contact_dedupe.find_columns('truth', contact_dedupe.truth_spellings()) -%}
    select distinct contact_id, person_id
    from (
        select
            {{ contact_dedupe.qualified_id(columns) }} as contact_id,
            {{ contact_dedupe.trim_text(columns.get('person_id', 'null')) }} as person_id
        {{ '' if relation is none else 'from ' ~ relation }}
    ) as written
    where person_id is not null
{%- endmacro %}


{# Pre-hook: the truth has its columns, one person for each contact, and our contacts' ids. #}
{% macro check_truth() %}
    {% set relation = contact_dedupe.input_relation('truth') %}
    {% if relation is none or not execute %}
        {{ return('') }}
    {% endif %}

    {% do contact_dedupe.require_columns('truth', contact_dedupe.truth_spellings(), ['contact_id', 'person_id']) %}
    {% set truth = contact_dedupe.read_truth() %}
    {% do contact_dedupe.stop_if_any(
        'select contact_id, min(person_id) as person_id, max(person_id) as other_person_id from ('
        ~ truth ~ ') as truth where contact_id is not null group by contact_id having count(*) > 1',
        'the truth input ' ~ relation ~ ' gives a contact two person_ids. Keep one row per contact.'
    ) %}
    {% do contact_dedupe.check_ids_are_known('truth', truth) %}
    {{ return('') }}
{% endmacro %}
