{# Who each contact is. `relation` has contact_key and the person columns of stg_dedupe__contacts. #}
{% macro normalize_people(relation) -%}
    with people as (
        {{ contact_dedupe.normalize_names(
            relation, keep=['contact_key', 'gender', 'birth_date', 'organization', 'nationality', 'national_id']
        ) }}
    ),

    birth_dates as (
        {{ contact_dedupe.normalize_birth_dates(relation) }}
    ),

    genders as (
        select typed, {{ contact_dedupe.normalize_gender('typed') }} as gender
        from (select distinct gender as typed from {{ relation }}) as typed_genders
        {{ contact_dedupe.compute_once() }}
    ),

    organizations as (
        {{ contact_dedupe.normalize_organizations(relation) }}
    ),

    nationalities as (
        {{ contact_dedupe.normalize_countries(relation, 'nationality') }}
    ),

    national_ids as (
        {{ contact_dedupe.normalize_national_ids(relation) }}
    )

    select
        people.contact_key,
        people.first_name,
        people.middle_name,
        people.second_middle_name,
        people.last_name,
        people.last_name_head,
        people.last_name_tail,
        people.suffix,
        people.is_joint_name,
        {{ contact_dedupe.as_text('coalesce(genders.gender, people.title_gender)') }} as gender,
        birth_dates.birth_date,
        organizations.organization,
        nationalities.country as nationality,
        national_ids.national_id
    from people
    left join genders on people.gender = genders.typed
    left join birth_dates on people.birth_date = birth_dates.typed
    left join organizations on people.organization = organizations.typed
    left join nationalities on people.nationality = nationalities.typed
    left join national_ids on people.national_id = national_ids.typed
{%- endmacro %}
