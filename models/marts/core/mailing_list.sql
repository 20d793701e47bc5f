{% set words = dict(
    contact_dedupe.declared_settings().mailing_words[0], **contact_dedupe.setting('mailing_words')
) %}
{% set recased = ['first_name', 'last_name', 'full_name', 'address1', 'address2', 'city'] %}
{% set of_household = 'partition by household_id' %}
{% set word_lists = contact_dedupe.word_lists() %}
{% set letters = "replace(notices.words, ' ', '')" %}
{% set aside = ' +([(][^)]*[)]|"[^"]*")' %}
{% set titles = contact_dedupe.any_of(word_lists, 'male_title', 'female_title', 'title') %}
{% set title = '^((' ~ titles.title() ~ '|' ~ titles | upper ~ ')[.]? )+([^ &a])' %}

with homes as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9h_homes') }}
),

living as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9b_cluster_ids') }}
),

opt_outs as (
    select
        opted_out.*,
        id_map.cluster_id
    from {{ ref('contact_dedupe', 'int_dedupe__2i_opt_outs') }} as opted_out
    inner join {{ ref('contact_dedupe', 'contact_id_map') }} as id_map
        on opted_out.contact_id = id_map.contact_id
),

-- A couple's or a family's opt-out is for the whole home.
joint_opt_outs as (
    select distinct cluster_id from opt_outs
    where is_joint_name and not is_dead
),

-- "Estate of Walter Crane" never joins Walter Crane, but tells of him. So does a couple's row.
notices as (
    select
        homes.house,
        ' ' || {{ contact_dedupe.fold_words('opt_outs.typed_name') }} || ' ' as words
    from opt_outs
    inner join homes on opt_outs.cluster_id = homes.cluster_id
    where opt_outs.is_dead or opt_outs.is_joint_name
),

couples as (
    select contact_key from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
    where is_joint_name
),

-- Two contacts that may be one person, or a couple and one of them.
doubts as (
    select
        asked.key_a,
        asked.key_b
    from {{ ref('contact_dedupe', 'int_dedupe__9g_questions') }} as asked
    inner join {{ ref('contact_dedupe', 'int_dedupe__7a_matches') }} as matches
        on asked.key_a = matches.key_a and asked.key_b = matches.key_b
    where not asked.is_left_out and not {{ contact_dedupe.has_level(
        'matches', 'first_name', contact_dedupe.other_first_names()
    ) }}
    union all
    select
        compared.key_a,
        compared.key_b
    from {{ ref('contact_dedupe', 'int_dedupe__5a_comparisons') }} as compared
    left join couples as a on compared.key_a = a.contact_key
    left join couples as b on compared.key_b = b.contact_key
    where {{ contact_dedupe.shares('compared', 'email') }}
        and coalesce(a.contact_key, b.contact_key) is not null
),

doubts_both_ways as (
    {{ contact_dedupe.both_ways('doubts') }}
),

-- Those who have opted out or died, and those who may be one of them.
not_written_to as (
    select cluster_id from opt_outs
    union distinct
    select doubted.cluster_id from doubts_both_ways as doubts
    inner join living on doubts.contact_key = living.contact_key
    inner join opt_outs on living.cluster_id = opt_outs.cluster_id
    inner join living as doubted on doubts.other_key = doubted.contact_key
    -- An estate has no first name by which to tell it from the widow.
    where not (opt_outs.is_dead and opt_outs.is_joint_name)
    union distinct
    select homes.cluster_id from homes
    inner join notices on homes.house = notices.house
    -- Ji Ho is one first name, but Eric is not in Erica.
    where {{ contact_dedupe.contains(letters, 'homes.last_name') }} and (
            {{ contact_dedupe.contains('notices.words', "' ' || homes.first_name || ' '") }}
            or {{ contact_dedupe.contains(letters, 'homes.first_name || homes.last_name') }}
        )
),

residents as (
    select
        households.household_id,
        golden.tenant_id,
        homes.survivor_key,
        homes.is_joint_name,
        homes.first_name as folded_first_name,
        homes.last_name as folded_last_name,
        homes.has_unit,
        homes.people_in_street,
        coalesce(golden.city, golden.zip, homes.zip) is not null as has_place,
        not_written_to.cluster_id is not null as is_opted_out,
        joint_opt_outs.cluster_id is not null as is_opted_out_jointly,
        -- A filler is no name, and a title, an aside or a middle initial no part of a greeting.
        case
            when homes.first_name is not null or homes.is_joint_name
                then {{ contact_dedupe.regex_rewrite('golden.first_name', [
                    (aside, ''), (title, '\\3'), ('([^ .]{2})( [^ .][.]?)+$', '\\1')
                ]) }}
        end as first_name,
        case
            when homes.last_name is not null
                then {{ contact_dedupe.regex_replace('golden.last_name', aside) }}
        end as last_name,
        case
            when coalesce(homes.first_name, homes.last_name) is not null then golden.full_name
        end as full_name,
        golden.suffix,
        golden.organization,
        golden.address1,
        golden.address2,
        golden.city,
        golden.state,
        -- A spreadsheet drops a ZIP's leading zeros.
        case
            when homes.zip like '0%' and length(golden.zip) < length(homes.zip) then homes.zip
            else golden.zip
        end as zip,
        golden.country
    from homes
    inner join {{ ref('contact_dedupe', 'int_dedupe__9i_household_ids') }} as households
        on homes.survivor_key = households.contact_key
    inner join {{ ref('contact_dedupe', 'golden_contacts') }} as golden
        on homes.cluster_id = golden.cluster_id
    left join not_written_to on homes.cluster_id = not_written_to.cluster_id
    left join joint_opt_outs on homes.cluster_id = joint_opt_outs.cluster_id
),

-- A namesake at home, or a couple's record, may be the very person who opted out.
screened as (
    select
        *,
        {{ dbt.bool_or('is_opted_out') }} over (partition by household_id, folded_first_name)
        or (
            {{ dbt.bool_or('is_opted_out') }} over ({{ of_household }})
            and (is_joint_name or coalesce(length(folded_first_name), 0) < 2)
        )
        or {{ dbt.bool_or('is_opted_out_jointly') }} over ({{ of_household }}) as is_left_off,
        max(case
            when is_joint_name then {{ contact_dedupe.concat_ws(
                ' ', ["' '", 'lower(first_name)', 'lower(full_name)', "' '"]
            ) }}
        end)
            over ({{ of_household }}) as joint_names,
        {{ dbt.bool_or('is_opted_out') }} over ({{ of_household }}) as has_opt_out
    from residents
),

recipients as (
    select
        *,
        row_number() over (
            partition by household_id
            order by
                has_place desc, has_unit desc, zip is null asc, city is null asc,
                people_in_street desc nulls last, survivor_key asc
        ) as address_rank,
        row_number() over (
            partition by household_id, lower(first_name), folded_last_name order by survivor_key
        ) = 1
        and coalesce(first_name, last_name, full_name) is not null
        -- "Ana & Luis" names Ana already.
        and (
            is_joint_name or has_opt_out
            or not coalesce({{ contact_dedupe.contains(
                'joint_names', "' ' || lower(first_name) || ' '"
            ) }}, false)
        ) as is_named
    from screened
    where not is_left_off
),

texts as (
    {% for field in recased %}
        select {{ field }} as typed from recipients
        {% if not field.endswith('name') %}
            -- Capitals are how the post likes an address.
            where {{ field }} = lower({{ field }})
        {% endif %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

capitals as (
    {{ contact_dedupe.capitalize('texts') }}
),

tidied as (
    select
        {% for field in recased %}
            coalesce({{ field }}_capitals.capitalized, recipients.{{ field }}) as {{ field }},
        {% endfor %}
        {% for column in [
            'household_id', 'tenant_id', 'survivor_key', 'folded_first_name', 'folded_last_name',
            'suffix',
            'organization', 'state', 'zip', 'country', 'has_place', 'address_rank'
        ] %}
            recipients.{{ column }},
        {% endfor %}
        recipients.is_named
    from recipients
    {% for field in recased %}
        left join capitals as {{ field }}_capitals
            on recipients.{{ field }} = {{ field }}_capitals.typed
    {% endfor %}
),

lined_up as (
    select
        *,
        row_number() over (
            partition by household_id order by folded_last_name, first_name, survivor_key
        ) as place,
        count(*) over ({{ of_household }}) as places,
        -- "Ana and Luis Ortega" has the last name once, at the end.
        min(folded_last_name) over ({{ of_household }})
        = max(folded_last_name) over ({{ of_household }})
        and count(first_name || last_name) over ({{ of_household }})
        = count(*) over ({{ of_household }})
            as is_one_family,
        coalesce(first_name || ' ' || last_name, full_name, first_name, last_name) as whole_name
    from tidied
    where is_named
),

names as (
    select
        household_id,
        {{ contact_dedupe.join_with_and(
            "case when is_one_family and place < places then first_name when places = 1 and first_name is not null"
            ~ " then whole_name || coalesce(' ' || suffix, '') else whole_name end", 'place', 'places'
        ) }} as addressee,
        -- A firm, or a last name alone, is no one to greet.
        case when count(folded_first_name) = count(*) then {{ contact_dedupe.join_with_and(
            "case when length(folded_first_name) > 1 then coalesce(first_name, whole_name) else whole_name end",
            'place', 'places'
        ) }} end as greeted
    from lined_up
    group by household_id
)

select
    tidied.household_id,
    tidied.tenant_id,
    coalesce(
        names.addressee, tidied.organization, {{ contact_dedupe.text_literal(words.resident) }}
    ) as addressee,
    {{ contact_dedupe.text_literal(words.dear ~ ' ') }}
    || coalesce(names.greeted, {{ contact_dedupe.text_literal(words.friend) }}) as greeting,
    tidied.address1,
    tidied.address2,
    tidied.city,
    case
        when length(tidied.state) = 2 and {{ contact_dedupe.is_ascii('tidied.state') }}
            then upper(tidied.state)
        else tidied.state
    end as state,
    case
        when {{ contact_dedupe.is_ascii('tidied.zip') }} then upper(tidied.zip)
        else tidied.zip
    end as zip,
    tidied.country
from tidied
left join names on tidied.household_id = names.household_id
where tidied.address_rank = 1 and tidied.has_place
