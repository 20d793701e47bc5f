{% set sample_size, partners = 5000, 30 %}

with contacts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

candidates as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__candidates') }}
),

priors as (
    select * from {{ ref('contact_dedupe', 'dedupe_prior_weights') }}
),

levels as (
    {{ contact_dedupe.level_table() }}
),

sampled as (
    select
        contact_key,
        tenant_key,
        {{ contact_dedupe.scramble('contact_key') }} as shuffle
    from contacts
    where {{ contact_dedupe.needs_training() }}
    order by shuffle, contact_key
    limit {{ sample_size }}
),

lined_up as (
    select
        contact_key,
        tenant_key,
        floor(
            row_number() over (partition by tenant_key order by shuffle, contact_key)
            / {{ 2.0 * partners }}
        ) as batch
    from sampled
),

random_pairs as (
    select
        a.contact_key as key_a,
        b.contact_key as key_b
    from lined_up as a
    inner join lined_up as b
        on a.tenant_key = b.tenant_key and a.batch = b.batch and a.contact_key < b.contact_key
),

sampled_profiles as (
    select profiles.*
    from {{ ref('contact_dedupe', 'int_dedupe__profiles') }} as profiles
    inner join sampled on profiles.contact_key = sampled.contact_key
),

random_comparisons as (
    {{ contact_dedupe.compare_pairs('random_pairs', 'sampled_profiles', 'sampled_profiles') }}
),

-- In a small list, many a random pair is a duplicate or a household.
stranger_comparisons as (
    select * from random_comparisons
    where not exists (
        select 1 from candidates
        where candidates.key_a = random_comparisons.key_a
            and candidates.key_b = random_comparisons.key_b
    )
),

-- Agreement on a common value counts for less, as the rate is that of a typical value.
level_counts as (
    {% for field in contact_dedupe.levels() %}
        select
            '{{ field }}' as field,
            {{ field }} as level_number,
            count(*) as pairs,
            sum({{ contact_dedupe.exp2(contact_dedupe.rarity(field, 'stranger_comparisons')) }})
                as typical_pairs
        from stranger_comparisons
        where {{ field }} is not null
        group by {{ field }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- The prior counts as one sighting, so a level too rare for the sample keeps a sound rate.
rates as (
    select
        priors.field,
        priors.level,
        case
            when strpos(priors.fixed_for, 'stranger') > 0 then priors.stranger
            else (coalesce(level_counts.typical_pairs, 0) + 1) / (
                coalesce(sum(level_counts.pairs) over (partition by priors.field), 0)
                + 1 / priors.stranger
            )
        end as stranger
    from priors
    left join levels on priors.field = levels.field and priors.level = levels.level
    left join level_counts
        on levels.field = level_counts.field and levels.level_number = level_counts.level_number
)

select * from rates
-- depends_on: {{ ref('contact_dedupe', 'int_dedupe__comparisons') }}
