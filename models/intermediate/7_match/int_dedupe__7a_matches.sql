{% set weight = dict(
    contact_dedupe.declared_settings().weighted_score_weights[0],
    **contact_dedupe.setting('weighted_score_weights')
) %}

-- The rules and vetoes are applied in the last step, `tested`. The steps before it work out two
-- scores that can be checked by hand, whose rules are off by default.
with scores as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__6d_scores') }}
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

nicknames as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1e_nicknames') }}
),

paired as (
    select key_a as contact_key from scores
    union distinct
    select key_b as contact_key from scores
),

profiles as (
    select
        profiles.contact_key,
        profiles.first_name,
        profiles.last_name,
        profiles.email,
        addresses.address1,
        addresses.address2,
        addresses.city,
        nullif({{ contact_dedupe.concat_ws(
            ' ', ['profiles.first_name', 'profiles.last_name', 'profiles.organization']
        ) }}, '')
            as name_and_organization,
        -- A slot that holds a further email or phone alone is not a blank address.
        profiles.slot = 0 or addresses.contact_key is not null as stands_for_address
    from {{ ref('contact_dedupe', 'int_dedupe__2g_profiles') }} as profiles
    inner join paired on profiles.contact_key = paired.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }} as addresses
        on profiles.contact_key = addresses.contact_key and profiles.slot = addresses.position
),

parts as (
    select
        scores.key_a,
        scores.key_b,
        {{ weight.last_name }} * {{ contact_dedupe.edit_loss('a.last_name', 'b.last_name') }}
        + {{ weight.first_name }} * least(
            {{ contact_dedupe.edit_loss('a.first_name', 'b.first_name') }},
            coalesce(
                (1 - nicknames.confidence)
                * {{ contact_dedupe.setting('weighted_score_nickname_loss') }}, 1
            )
        ) as name_loss,
        case when a.stands_for_address and b.stands_for_address
                then
                    {% for field in ['address1', 'address2', 'city'] %}
                        {{ '+' if not loop.first }} {{ weight[field] }}
                        * {{ contact_dedupe.edit_loss('a.' ~ field, 'b.' ~ field) }}
                    {% endfor %}
        end as address_loss,
        {{ contact_dedupe.similarity('a.email', 'b.email') }} as email_similarity,
        {{ contact_dedupe.similarity('a.name_and_organization', 'b.name_and_organization') }}
            as name_similarity
    from scores
    inner join profiles as a on scores.key_a = a.contact_key
    inner join profiles as b on scores.key_b = b.contact_key
    left join nicknames on a.first_name = nicknames.name_a and b.first_name = nicknames.name_b
),

transparent_scores as (
    select
        key_a,
        key_b,
        {{ contact_dedupe.rounded('100 - min(name_loss) - min(address_loss)', 4) }}
            as weighted_score,
        {{ contact_dedupe.rounded(
            '(coalesce(max(email_similarity), 0) + coalesce(max(name_similarity), 0)) / 2', 6
        ) }} as email_name_score
    from parts
    group by key_a, key_b
),

tested as (
    select
        scores.*,
        a.contact_id as contact_id_a,
        b.contact_id as contact_id_b,
        a.tenant_id,
        transparent_scores.weighted_score,
        transparent_scores.email_name_score,
        {{ contact_dedupe.fired_rules('high', 'scores', 'transparent_scores') }} as high_rules,
        {{ contact_dedupe.fired_rules('medium', 'scores', 'transparent_scores') }} as medium_rules,
        {{ contact_dedupe.veto('scores', 'a', 'b') }} as veto,
        {{ contact_dedupe.has_personal_evidence('scores') }} as has_personal_evidence,
        {{ contact_dedupe.tells_generations_apart('scores') }} as tells_generations_apart
    from scores
    inner join transparent_scores
        on scores.key_a = transparent_scores.key_a and scores.key_b = transparent_scores.key_b
    inner join contacts as a on scores.key_a = a.contact_key
    inner join contacts as b on scores.key_b = b.contact_key
)

select * from tested
where is_of_interest or high_rules is not null or medium_rules is not null
