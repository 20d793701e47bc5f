{{ config(enabled=contact_dedupe.engine_has('transactions')) }}

{# The lines that show each contact of `named`, as it was typed and as it is compared. #}
{% set typed = contact_dedupe.golden_fields() %}
{% set cleaned = contact_dedupe.profile_values() + contact_dedupe.profile_hints() %}

with shown as (
    select * from named as own
    where not exists (
            select 1 from named as other
            where other.contact_key = own.contact_key and other.side < own.side
        )
),

-- As JSON, a row can be read by the name of a field.
{% for name, (model, position) in {
    'own_values': (ref('contact_dedupe', 'stg_dedupe__contacts'), '0'),
    'listed_values': (ref('contact_dedupe', 'stg_dedupe__contact_values'), 'position'),
    'profiles': (ref('contact_dedupe', 'int_dedupe__2g_profiles'), 'slot'),
}.items() %}
    {{ name }}_rows as materialized (
        select * from {{ model }}
        where contact_key in (select named.contact_key from named)
    ),

    {{ name }} as (
        select
            contact_key,
            {{ position }} as slot,  -- noqa: AL09
            to_json({{ name }}_rows) as by_name
        from {{ name }}_rows
    ),
{% endfor %}

typed as (
    select * from own_values
    union all
    select * from listed_values
    where slot > 0
),

field_list (field, place, is_typed, is_cleaned) as (
    values
    {% for field in (typed + cleaned) | unique %}
        ('{{ field }}', {{ loop.index }}, {{ field in typed }}, {{ field in cleaned }})
        {{ ',' if not loop.last }}
    {% endfor %}
),

cells as (
    select
        field_list.*,
        coalesce(typed.contact_key, profiles.contact_key) as contact_key,
        coalesce(typed.slot, profiles.slot) as slot,
        case when field_list.is_typed then typed.by_name ->> field_list.field end as as_typed,
        profiles.by_name ->> field_list.field as as_cleaned
    from typed
    full join profiles on typed.contact_key = profiles.contact_key and typed.slot = profiles.slot
    cross join field_list
),

numbered as (
    select
        *,
        row_number() over (partition by contact_key, as_cleaned order by slot, place) as mention,
        row_number() over (partition by contact_key, field, as_cleaned order by slot) as in_field
    from cells
)

select
    shown.side,
    concat_ws(', ', shown.contact_id, shown.name, 'from ' || shown.source) as title,
    0 as place,
    '' as label,
    'as typed' as detail,
    'as cleaned' as remark
from shown
union all
select
    shown.side,
    null as title,
    numbered.slot * 1000 + numbered.place as place,
    case when numbered.field in ('area_code', 'region') then 'likely ' else '' end
    || replace(numbered.field, '_', ' ')
    || case when numbered.slot > 0 then concat(' (', numbered.slot + 1, ')') else '' end as label,
    case
        when numbered.field = 'national_id' and numbered.as_typed is not null then '(hidden)'
        else numbered.as_typed
    end as detail,
    case
        when numbered.as_cleaned is null and numbered.is_cleaned then '(not used)'
        when numbered.field = 'national_id' then '(hidden)'
        else numbered.as_cleaned
    end as remark
from shown
inner join numbered on shown.contact_key = numbered.contact_key
-- A value that cleaning derives is shown where it says something new.
where numbered.as_typed is not null
    or (
        numbered.as_cleaned is not null
        and (numbered.mention = 1 or (numbered.is_typed and numbered.in_field = 1))
    )
