{#
    The query that `contact-dedupe merge` runs on records just fetched from the CRM.

    It reads a relation `fetched` of contact_key, contact_id, position and the input's columns.
    Position 0 holds the person, and position n the nth further email, phone and address.
    It returns contact_key, field, value: each normalised value, and as the field `problem` each
    reason not to merge. A record without a contact_id is only normalised.
#}
{% macro check_crm_records(members, matched_values) -%}
{%- set person_fields = contact_dedupe.checked_person_fields() -%}
{%- set partial_fields = contact_dedupe.clashing_fields().items() | rejectattr('1', 'eq', 'whole') | map('first') | list -%}
with trimmed as (
    select
        contact_key,
        contact_id,
        position
        {%- for field in contact_dedupe.golden_fields() %},
        {{ contact_dedupe.trim_text(field) }} as {{ field }}
        {%- endfor %}
    from fetched
    {{ contact_dedupe.compute_once() }}
),

records as (select * from trimmed where position = 0),

phone_rows as (
    select trimmed.contact_key, trimmed.position, trimmed.phone, records.country
    from trimmed
    inner join records on trimmed.contact_key = records.contact_key
),

crm_people as materialized ({{ contact_dedupe.normalize_people('records') }}),

crm_emails as ({{ contact_dedupe.normalize_emails('trimmed') }}),

crm_phones as ({{ contact_dedupe.normalize_phones('phone_rows') }}),

crm_addresses as materialized ({{ contact_dedupe.normalize_addresses('trimmed') }}),

crm_values as materialized ({{ contact_dedupe.reachable_values('crm_emails', 'crm_phones', 'crm_addresses') }}),

-- `now_` is the best that is known of the person: the CRM's value, or else the build's.
sides as materialized (
    select
        records.contact_key,
        records.contact_id,
        members.has_shared_birth_date,
        members.is_joint_name as was_joint_name,
        crm_people.is_joint_name
        {%- for field in person_fields %},
        crm_people.{{ field }} as crm_{{ field }},
        members.{{ field }} as built_{{ field }},
        case
            {%- if field in partial_fields %}
            when {{ contact_dedupe.starts_with('members.' ~ field, 'crm_people.' ~ field) }} then members.{{ field }}
            {%- endif %}
            when crm_people.{{ field }} is null then members.{{ field }}
            else crm_people.{{ field }}
        end as now_{{ field }}
        {%- endfor %}
    from records
    inner join crm_people on records.contact_key = crm_people.contact_key
    inner join {{ members }} as members on records.contact_id = members.contact_id
),

built_values as materialized (
    select
        records.contact_key,
        built.field,
        built.value,
        built.unit,
        built.is_shared,
        exists (
            select 1 from crm_values
            where crm_values.contact_key = records.contact_key
                and crm_values.field = built.field
                and crm_values.value = built.value
                and (built.unit is null or crm_values.unit = built.unit)
                and coalesce(crm_values.zip = built.zip, true)
        ) as is_in_crm
    from records
    inner join {{ matched_values }} as built on records.contact_id = built.contact_id
),

{% for name, relation in {'crm': 'crm_values', 'built': 'built_values'}.items() %}
{{ name }}_unit_clashes as (
    select a.contact_key as key_a, b.contact_key as key_b
    from {{ relation }} as a
    inner join {{ relation }} as b on a.value = b.value and a.contact_key < b.contact_key
    where a.field = 'address' and b.field = 'address'
    group by a.contact_key, b.contact_key
    having bool_and(coalesce(a.unit <> b.unit, false))
),
{% endfor %}

problems as (
    select
        contact_key,
        case
            {%- for field in ['first_name', 'last_name'] %}
            when now_{{ field }} <> built_{{ field }} or (crm_{{ field }} is null and built_{{ field }} is not null)
                then 'changed_{{ field }}'
            {%- endfor %}
            {%- for field in contact_dedupe.clashing_fields() %}
            when {{ contact_dedupe.clash(field, 'crm_' ~ field, 'built_' ~ field) }} then 'changed_{{ field }}'
            {%- endfor %}
            when has_shared_birth_date and crm_birth_date is distinct from now_birth_date then 'changed_birth_date'
            when is_joint_name and not was_joint_name then 'new_joint_name'
            when coalesce(built_first_name, built_last_name) is null
                and contact_key not in (select contact_key from built_values)
                then 'nothing_to_compare'
        end as problem
    from sides

    -- A value may go, unless the match rests on it or it was the last of its kind.
    union all
    select contact_key, 'changed_' || field
    from built_values
    group by contact_key, field
    having not bool_or(is_in_crm) or bool_or(is_shared and not is_in_crm)

    union all
    select
        a.contact_key,
        case
            {%- for field in person_fields %}
            {%- if field in contact_dedupe.clashing_fields() %}
            when {{ contact_dedupe.clash(field, 'a.now_' ~ field, 'b.now_' ~ field) }}
                and not coalesce({{ contact_dedupe.clash(field, 'a.built_' ~ field, 'b.built_' ~ field) }}, false)
            {%- else %}
            when a.now_{{ field }} <> b.now_{{ field }} and (a.built_{{ field }} is null or b.built_{{ field }} is null)
            {%- endif %}
                then 'new_different_{{ field }}'
            {%- endfor %}
            when a.now_suffix is not null and a.built_suffix is null and b.now_suffix is null
                then 'new_one_sided_suffix'
        end
    from sides as a
    inner join sides as b on a.contact_key <> b.contact_key

    union all
    select key_a, 'new_different_unit'
    from (select * from crm_unit_clashes except select * from built_unit_clashes) as clashes
    where key_a in (select contact_key from sides) and key_b in (select contact_key from sides)

    union all
    select contact_key, 'not_in_the_build'
    from records
    where contact_id is not null and contact_key not in (select contact_key from sides)
)

select distinct contact_key, 'problem' as field, problem as value from problems where problem is not null
union all
select contact_key, field, concat_ws(' ', value, unit) from crm_values
{%- for field in person_fields + ['organization', 'nationality'] %}
union all
select contact_key, '{{ field }}', {{ field }} from crm_people where {{ field }} is not null
{%- endfor %}
{%- endmacro %}
