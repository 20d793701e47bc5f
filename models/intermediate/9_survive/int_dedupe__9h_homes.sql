{% set max_people = contact_dedupe.setting('max_people_per_value') %}
{# Records this many years apart are taken for those of a former and a present resident. #}
{% set years_apart = 5 %}

with members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9a_members') }}
),

filled as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9c_filled_values') }}
),

staged as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

-- A person lives at the address of their golden record.
residents as (
    select
        survivors.contact_key as survivor_key,
        survivors.cluster_id,
        named.tenant_key,
        named.first_name,
        named.last_name,
        named.is_joint_name,
        named.organization,
        coalesce(named.last_name_head, named.last_name) as family_name,
        {{ contact_dedupe.hash_values(
            ['named.tenant_key', 'addresses.street_number', 'addresses.street']
        ) }} as house,
        addresses.street_number,
        addresses.street,
        addresses.street_name,
        addresses.unit,
        addresses.city,
        addresses.zip,
        phones.phone,
        extract(year from staged.updated_at) as updated_in
    from {{ ref('contact_dedupe', 'int_dedupe__9b_cluster_ids') }} as survivors
    left join members on survivors.contact_key = members.contact_key
    left join filled on survivors.contact_key = filled.survivor_key
    inner join {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }} as addresses
        on coalesce(filled.address_key, survivors.contact_key) = addresses.contact_key
            and coalesce(filled.address_position, 0) = addresses.input_position
    inner join staged on addresses.contact_key = staged.contact_key
    inner join {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }} as named
        on coalesce(filled.name_key, survivors.contact_key) = named.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__1c_phones') }} as phones
        on addresses.contact_key = phones.contact_key and phones.position = 0
    where coalesce(members.cluster_survivor_key = survivors.contact_key, true)
        and addresses.street is not null
),

-- A ZIP left off is the one that others give for this number, street and city, if they agree.
{% set of_house = 'partition by house, city' %}
in_cities as (
    select
        *,
        coalesce(
            zip,
            case
                when city is not null
                    and min(zip) over ({{ of_house }}) = max(zip) over ({{ of_house }})
                    then max(zip) over ({{ of_house }})
            end,
            city
        ) as given_area
    from residents
    -- Without a number and a place, a street is no one home.
    where street_number is not null
),

-- Every town has a 12 Main St, so only a relative can stand in for the whole place.
{% set of_relatives = 'partition by house, family_name' %}
in_areas as (
    select
        *,
        coalesce(given_area, case
            when family_name is not null
                and min(given_area) over ({{ of_relatives }})
                = max(given_area) over ({{ of_relatives }})
                then max(given_area) over ({{ of_relatives }})
        end) as area
    from in_cities
),

placed as (
    select
        *,
        {{ contact_dedupe.hash_values(['tenant_key', 'street_number', 'area']) }} as number_in_area,
        count(*) over (partition by tenant_key, area, street) as people_in_street
    from in_areas
    where area is not null
),

spellings as (
    select
        number_in_area,
        street,
        street_name,
        -- The ends tell NE Oak from NW Oak, Avenue A from Avenue B, and Oak St from Oak Ct.
        left(street_name, 2) || right(street_name, 1) || replace(street, street_name, '') as ends,
        people_in_street,
        count(*) = people_in_street as is_only_at_this_number
    from placed
    -- 114th St is no slip for 115th St.
    where not {{ contact_dedupe.regex_like('street_name', '[0-9]') }}
    group by number_in_area, street, street_name, people_in_street
),

slips as (
    select
        rare.number_in_area,
        rare.street,
        min(usual.street) as meant_street
    from spellings as rare
    inner join spellings as usual
        on rare.number_in_area = usual.number_in_area
            and rare.ends = usual.ends
    where rare.is_only_at_this_number
        and (
            rare.people_in_street < usual.people_in_street
            or (rare.people_in_street = usual.people_in_street and rare.street > usual.street)
        )
        and {{ contact_dedupe.is_one_typo('rare.street_name', 'usual.street_name') }}
    group by rare.number_in_area, rare.street
),

neighbours as (
    select
        placed.*,
        coalesce(slips.meant_street, placed.street) as meant_street
    from placed
    left join slips on placed.number_in_area = slips.number_in_area and placed.street = slips.street
    where placed.number_in_area in (
            select all_placed.number_in_area from placed as all_placed
            group by all_placed.number_in_area
            having count(*) > 1
        )
),

-- Within a family, a wider slip in the street or a unit left off does not make a second home.
{% set of_family = 'partition by number_in_area, family_name, left(meant_street, 2)' %}
{% set commonest_first = of_family ~ ' order by people_in_street desc, meant_street, street_name' %}
in_families as (
    select
        *,
        first_value(meant_street) over ({{ commonest_first }}) as family_street,
        first_value(street_name) over ({{ commonest_first }}) as family_street_name,
        case
            when min(unit) over ({{ of_family }}) = max(unit) over ({{ of_family }})
                and family_name is not null
                then max(unit) over ({{ of_family }})
            else unit
        end as usual_unit
    from neighbours
),

corrected as (
    select
        *,
        case
            when family_name is null or meant_street = family_street then meant_street
            when {{ contact_dedupe.regex_like('street_name', '[0-9]') }} then meant_street
            when {{ contact_dedupe.is_similar('street_name', 'family_street_name') }}
                then family_street
            else meant_street
        end as usual_street
    from in_families
),

dwellings as (
    select
        *,
        {{ contact_dedupe.hash_values(['number_in_area', 'usual_street', 'usual_unit']) }}
            as dwelling,
        usual_unit is null
        and count(usual_unit) over (partition by number_in_area, usual_street) > 0 as lacks_its_unit
    from corrected
),

colleagues as (
    select dwelling from dwellings
    where organization is not null
    group by dwelling, organization
    having count(distinct family_name) > 1
),

families as (
    select
        dwelling,
        family_name,
        max(updated_in) as updated_in,
        {{ dbt.bool_or('lacks_its_unit') }} as lacks_its_unit
    from dwellings
    where family_name is not null
    group by dwelling, family_name
),

with_offices as (
    select
        families.*,
        families.dwelling in (select colleagues.dwelling from colleagues) as is_office
    from families
),

-- Two last names at one door are a couple or flatmates. More are a building, an office or a
-- succession.
doors as (
    select
        dwelling,
        count(*) > {{ max_people }} as is_crowded,
        count(*) = 1 or (
            count(*) = 2
            and not {{ dbt.bool_or('lacks_its_unit') }}
            and not {{ dbt.bool_or('is_office') }}
            and coalesce(max(updated_in) - min(updated_in), 0) < {{ years_apart }}
        ) as is_one_household,
        {{ dbt.bool_or('is_office') }} as is_office
    from with_offices
    group by dwelling
),

-- Elsewhere a household is a family, and those who share its phone. In a crowd it takes both.
by_family as (
    select
        dwellings.survivor_key,
        dwellings.dwelling,
        dwellings.people_in_street,
        case when not (doors.is_crowded or doors.is_office) then dwellings.phone end as phone,
        min(dwellings.survivor_key) over (
            partition by
                dwellings.dwelling,
                case
                    when doors.is_one_household then ''
                    when doors.is_crowded then dwellings.family_name || ' ' || dwellings.phone
                    else dwellings.family_name
                end,
                case
                    when doors.is_one_household then 0
                    when dwellings.family_name is null
                        or (doors.is_crowded and dwellings.phone is null)
                        then dwellings.survivor_key
                end
        ) as family_key
    from dwellings
    left join doors on dwellings.dwelling = doors.dwelling
),

by_phone as (
    select
        survivor_key,
        family_key,
        people_in_street,
        case
            when phone is null then family_key
            else min(family_key) over (partition by dwelling, phone)
        end as linked_key
    from by_family
),

households as (
    select
        survivor_key,
        people_in_street,
        min(linked_key) over (partition by family_key) as household_key
    from by_phone
)

select
    residents.survivor_key,
    residents.cluster_id,
    coalesce(households.household_key, residents.survivor_key) as household_key,
    residents.first_name,
    residents.last_name,
    residents.is_joint_name,
    residents.house,
    residents.zip,
    households.people_in_street,
    residents.unit is not null as has_unit
from residents
left join households on residents.survivor_key = households.survivor_key
