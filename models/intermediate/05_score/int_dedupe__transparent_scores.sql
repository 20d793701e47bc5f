{% set weight = dict(
    contact_dedupe.default_settings().weighted_score_weights,
    **contact_dedupe.setting('weighted_score_weights')
) %}

with pairs as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__scores') }}
),

nicknames as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__nicknames') }}
),

paired as (
    select key_a as contact_key from pairs
    union
    select key_b as contact_key from pairs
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
        nullif(concat_ws(' ', profiles.first_name, profiles.last_name, profiles.organization), '')
            as name_and_organization,
        -- A slot that holds a further email or phone alone is not a blank address.
        profiles.slot = 0 or addresses.contact_key is not null as stands_for_address
    from {{ ref('contact_dedupe', 'int_dedupe__profiles') }} as profiles
    inner join paired on profiles.contact_key = paired.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__addresses') }} as addresses
        on profiles.contact_key = addresses.contact_key and profiles.slot = addresses.position
),

parts as (
    select
        pairs.key_a,
        pairs.key_b,
        {{ weight.last_name }} * {{ contact_dedupe.edit_loss('a.last_name', 'b.last_name') }}
        + {{ weight.first_name }} * least(
            {{ contact_dedupe.edit_loss('a.first_name', 'b.first_name') }},
            (1 - nicknames.confidence)
            * {{ contact_dedupe.setting('weighted_score_nickname_loss') }}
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
    from pairs
    inner join profiles as a on pairs.key_a = a.contact_key
    inner join profiles as b on pairs.key_b = b.contact_key
    left join nicknames on a.first_name = nicknames.name_a and b.first_name = nicknames.name_b
),

best_parts as (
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
)

select * from best_parts
