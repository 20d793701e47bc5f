{# Who each contact is. `relation` has contact_key and the person columns of stg_dedupe__contacts. #}
{% macro normalize_people(relation) -%}
    {%- set words = contact_dedupe.word_lists() -%}
    {%- set title = '(' ~ contact_dedupe.any_of(words, 'male_title', 'female_title', 'title', 'title_or_name', 'male') ~ ')' -%}
    with people as (
        {{ contact_dedupe.normalize_names(
            relation, keep=['contact_key', 'gender', 'birth_date', 'organization', 'nationality', 'national_id'], words=words
        ) }}
    ),

    birth_dates as (
        {{ contact_dedupe.read_birth_dates(relation, words) }}
    ),

    -- The column may hold titles, which can name a couple, an estate or a wife as well.
    genders as (
        select
            typed,
            {{ contact_dedupe.normalize_gender('typed', words) }} as gender,
            {{ contact_dedupe.regex_like(
                'folded',
                '(^| )' ~ title ~ '[. ]*(&amp;|[&+/]|(' ~ contact_dedupe.any_of(words, 'and', 'and_or_name') ~ ') ) *' ~ title ~ '([. ]|$)'
                ~ '|^(mr[. ]+mrs|messrs|drs)[. ]*$|(^| )(' ~ contact_dedupe.any_of(words, 'organization') ~ ')( |$)'
            ) }} as names_a_couple,
            {{ contact_dedupe.regex_like('folded', '^(' ~ contact_dedupe.any_of(words, 'title_of_a_wife') ~ ')[. ]*$') }} as names_a_wife
        from (
            select typed, {{ contact_dedupe.regex_replace(contact_dedupe.fold_text('typed'), '[ \t\u00a0]+', ' ') }} as folded
            from (select distinct gender as typed from {{ relation }}) as typed_genders
        ) as folded_genders
        {{ contact_dedupe.compute_once() }}
    ),

    organizations as (
        {{ contact_dedupe.normalize_organizations(relation, words) }}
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
        people.is_joint_name or coalesce(
            genders.names_a_couple
            or (genders.names_a_wife and {{ contact_dedupe.is_a_husbands_name('people.first_name') }}),
            false
        ) as is_joint_name,
        {{ contact_dedupe.as_text('coalesce(genders.gender, people.title_gender)') }} as gender,
        case when birth_dates.is_valid then birth_dates.birth_date end as birth_date,
        organizations.organization,
        nationalities.country as nationality,
        national_ids.national_id,
        case when not birth_dates.is_valid then birth_dates.birth_date end as invalid_birth_date,
        people.has_two_part_first_name
    from people
    left join genders on people.gender = genders.typed
    left join birth_dates on people.birth_date = birth_dates.typed
    left join organizations on people.organization = organizations.typed
    left join nationalities on people.nationality = nationalities.typed
    left join national_ids on people.national_id = national_ids.typed
{%- endmacro %}
