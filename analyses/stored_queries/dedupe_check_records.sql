{{ config(enabled=contact_dedupe.engine_has('transactions')) }}

{#
    Checks `records`, the result of dedupe_normalize_records on what `contact-dedupe merge` has just
    fetched from the CRM, against the build. It returns each normalised value, and as the field
    `problem` each reason not to merge. A record without a contact_id is only normalised.
#}
{% set clashing_fields = contact_dedupe.clashing_fields() %}
{% set is_same_value %}
    crm_values.field = built.field
    and crm_values.value = built.value
    and (built.unit is null or crm_values.unit = built.unit)
    and coalesce(crm_values.zip = built.zip, crm_values.city = built.city, true)
{% endset %}
{% set person_fields = ['first_name', 'last_name'] + clashing_fields | list %}

with crm_people as (
    select * from records
    where position = 0
),

crm_values as materialized (
    {{ contact_dedupe.pooled_values('records', 'records', 'records') }}
),

-- `now_` is the best that is known of the person: the CRM's value, or else the build's.
people as materialized (
    select
        {% for field in person_fields %}
            crm_people.{{ field }} as crm_{{ field }},
            members.{{ field }} as built_{{ field }},
            {{ contact_dedupe.fuller_value(field, 'crm_people', 'members') }} as now_{{ field }},
        {% endfor %}
        crm_people.contact_key,
        crm_people.is_joint_name,
        members.is_joint_name as was_joint_name,
        members.has_shared_birth_date
    from crm_people
    inner join {{ ref('contact_dedupe', 'service_dedupe__merge_members') }} as members
        on crm_people.contact_id = members.contact_id
),

built_values as materialized (
    select
        crm_people.contact_key,
        built.field,
        built.value,
        built.unit,
        built.zip,
        built.city,
        built.links_members,
        exists(
            select 1 from crm_values
            where crm_values.contact_key = crm_people.contact_key and {{ is_same_value }}
        ) as is_in_crm
    from crm_people
    inner join {{ ref('contact_dedupe', 'service_dedupe__merge_values') }} as built
        on crm_people.contact_id = built.contact_id
),

-- The records that show an address which the build did not read.
moved as (
    select crm_values.contact_key
    from crm_values
    left join built_values as built
        on crm_values.contact_key = built.contact_key and {{ is_same_value }}
    where crm_values.field = 'address' and built.contact_key is null
),

linked as (
    select contact_key from built_values
    where field <> 'address' and links_members
),

-- Where a CRM hides addresses, one that it does not show is taken to be there still. But a new
-- address may have corrected it, and so stops a match that rests on no email or phone.
judged_values as materialized (
    select
        built_values.*,
        coalesce(crm_people.hides_addresses, false)
        and built_values.field = 'address'
        and not built_values.is_in_crm
        and (
            built_values.contact_key not in (select moved.contact_key from moved)
            or built_values.contact_key in (select linked.contact_key from linked)
        ) as is_hidden
    from built_values
    inner join crm_people on built_values.contact_key = crm_people.contact_key
),

visible_values as (
    select * from judged_values
    where not is_hidden
),

now_values as materialized (
    {% for values in ['crm_values', 'judged_values where is_hidden'] %}
        select
            contact_key,
            field,
            value,
            unit
        from {{ values }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

{% for side in ['now', 'built'] %}
    {{ side }}_unit_clashes as (
        select
            a.contact_key as key_a,
            b.contact_key as key_b
        from {{ side }}_values as a
        inner join {{ side }}_values as b on a.value = b.value and a.contact_key < b.contact_key
        where a.field = 'address' and b.field = 'address'
        group by a.contact_key, b.contact_key
        having bool_and(coalesce(a.unit <> b.unit, false))
    ),
{% endfor %}

new_unit_clashes as (
    select * from now_unit_clashes
    except
    select * from built_unit_clashes
),

changed_people as (
    select
        people.contact_key,
        case
            {% for field in ['first_name', 'last_name'] %}
                when people.built_{{ field }} <> coalesce(people.crm_{{ field }}, '')
                    then 'changed_{{ field }}'
            {% endfor %}
            {% for field in clashing_fields %}
                when {{ contact_dedupe.clash(field, 'crm_' ~ field, 'built_' ~ field) }}
                    then 'changed_{{ field }}'
            {% endfor %}
            when people.has_shared_birth_date
                and (people.crm_birth_date is distinct from people.now_birth_date)
                then 'changed_birth_date'
            when people.is_joint_name and not people.was_joint_name then 'new_joint_name'
            when coalesce(people.built_first_name, people.built_last_name) is null
                and people.contact_key not in (
                    select visible_values.contact_key from visible_values
                )
                then 'nothing_to_compare'
        end as problem
    from people
),

-- A value may go, unless the match rests on it or it was the last of its kind.
lost_values as (
    select
        contact_key,
        'changed_' || field as problem
    from visible_values
    group by contact_key, field
    having not bool_or(is_in_crm) or bool_or(links_members and not is_in_crm)
),

new_clashes as (
    select
        a.contact_key,
        case
            {% for field in ['first_name', 'last_name'] %}
                when a.now_{{ field }} <> b.now_{{ field }}
                    and (a.built_{{ field }} is null or b.built_{{ field }} is null)
                    then 'new_different_{{ field }}'
            {% endfor %}
            {% for field in clashing_fields %}
                when {{ contact_dedupe.clash(field, 'a.now_' ~ field, 'b.now_' ~ field) }}
                    and not coalesce(
                        {{ contact_dedupe.clash(field, 'a.built_' ~ field, 'b.built_' ~ field) }},
                        false
                    )
                    then 'new_different_{{ field }}'
            {% endfor %}
            when a.now_suffix is not null and a.built_suffix is null and b.now_suffix is null
                then 'new_one_sided_suffix'
            when a.crm_suffix is not null and b.crm_suffix is null and b.built_suffix is not null
                and not b.has_shared_birth_date then 'new_one_sided_suffix'
        end as problem
    from people as a
    inner join people as b on a.contact_key <> b.contact_key
    union all
    select
        a.contact_key,
        'new_different_unit' as problem
    from new_unit_clashes
    inner join people as a on new_unit_clashes.key_a = a.contact_key
    inner join people as b on new_unit_clashes.key_b = b.contact_key
),

unknown_people as (
    select
        crm_people.contact_key,
        'not_in_the_build' as problem
    from crm_people
    left join people on crm_people.contact_key = people.contact_key
    where crm_people.contact_id is not null and people.contact_key is null
)

{% for problems in ['changed_people', 'lost_values', 'new_clashes', 'unknown_people'] %}
    select
        contact_key,
        'problem' as field,
        problem as value
    from {{ problems }}
    where problem is not null
    union distinct
{% endfor %}
select
    contact_key,
    field,
    concat_ws(' ', value, unit) as value
from crm_values
{% for field in person_fields + ['organization', 'nationality'] %}
    union all
    select
        contact_key,
        '{{ field }}' as field,
        {{ field }} as value
    from crm_people
    where {{ field }} is not null
{% endfor %}
