{{ config(enabled=contact_dedupe.engine_has('transactions')) }}

{#
    Finds each contact's best match, for `find`. The parameter is a JSON array of the profiles that
    dedupe_describe_records gave. A profile with an `offered_id` is a CRM's record, and a further
    candidate. `own_id` is never returned, and with a `source` only its contacts are.
#}
{% set profiles = ref('contact_dedupe', 'int_dedupe__lookup_profiles') %}
{% set columns = dict(contact_dedupe.lookup_profile_columns(), tenant_id='text') %}
{% set column_list = columns | join(', ') %}
{% set types = dict(
    columns, contact_key='integer', own_id='text', offered_id='text', source='text'
) %}
{% set saved_profiles = contact_dedupe.json_rows('created.profile', columns) %}
{% set clashing_fields = contact_dedupe.clashing_fields() | list %}
{% set block_size = contact_dedupe.setting('max_block_size') %}
{% set has_indexes = contact_dedupe.lookup_has_indexes() %}

with given as materialized (
    select * from {{ contact_dedupe.json_rows('$1', types) }} as given
),

wanted as materialized (
    select
        *,
        tenant_id as tenant_key
    from given
    where offered_id is null
),

offers as (
    select * from given
    where offered_id is not null
),

wanted_blocks as (
    {{ contact_dedupe.rerun(
        'int_dedupe__4a_block_keys', {'int_dedupe__2g_profiles': 'wanted'}, ['is_lookup']
    ) }}
),

wanted_keys as materialized (
    select distinct
        contact_key,
        block,
        narrow_block
    from wanted_blocks
),

built_keys as {{ 'not' if has_indexes }} materialized (
    select lookup_keys.* from {{ ref('contact_dedupe', 'int_dedupe__lookup_keys') }} as lookup_keys
    {% if not has_indexes %}
        where lookup_keys.block in (select wanted_keys.block from wanted_keys)
    {% endif %}
),

-- One member more than a block may have is enough to show that it is too large.
block_members as (
    select
        wanted_keys.contact_key,
        found.contact_id,
        count(*) over (
            partition by wanted_keys.contact_key, wanted_keys.block, wanted_keys.narrow_block
        ) as block_size
    from wanted_keys
    cross join lateral (
        select built_keys.contact_id from built_keys
        where built_keys.block = wanted_keys.block
        limit {{ block_size + 1 }}
    ) as found
),

in_whole_blocks as (
    select
        contact_key,
        contact_id
    from block_members
    where block_size <= {{ block_size }}
),

-- Of a block that is too large, the part under the narrow key is what counts.
in_narrow_blocks as (
    select
        wanted_keys.contact_key,
        found.contact_id
    from wanted_keys
    cross join lateral (
        select built_keys.contact_id from built_keys
        where built_keys.block = wanted_keys.block
            and built_keys.narrow_block = wanted_keys.narrow_block
        order by built_keys.contact_id
        limit {{ block_size }}
    ) as found
),

-- Contacts that find_or_create has made since the build.
claimed as materialized (
    select
        wanted_keys.contact_key,
        {{ contact_dedupe.as_text('found.contact_id') }} as contact_id,
        found.source,
        found.profile
    from wanted_keys
    cross join lateral (
        select
            claims.contact_id,
            claims.source,
            claims.profile
        from {{ ref('contact_dedupe', 'dedupe_contact_claims') }} as claims
        where claims.match_key = cast(wanted_keys.block as text) and claims.profile is not null
        order by
            claims.narrow_key = cast(wanted_keys.narrow_block as text) desc, claims.claimed_at desc
        limit {{ block_size }}
    ) as found
),

nearby as materialized (
    select * from in_whole_blocks
    union all
    select * from in_narrow_blocks
    union all
    select
        contact_key,
        contact_id
    from claimed
    union all
    select
        contact_key,
        offered_id as contact_id
    from offers
),

built as materialized (
    {{ contact_dedupe.rows_for(profiles, 'contact_id', 'select contact_id from nearby') }}
),

created as (
    select
        claimed.contact_id,
        max(claimed.source) as source,
        max(claimed.profile) as profile
    from claimed
    where claimed.contact_id not in (select built.contact_id from built)
    group by claimed.contact_id
),

known as (
    select
        {{ column_list }},
        source,
        contact_id
    from built
    union all
    select
        {{ 'saved.' ~ columns | join(', saved.') }},
        created.source,
        created.contact_id
    from created
    cross join lateral {{ saved_profiles }} as saved  -- noqa: ST05
),

-- The CRM's record is newer than the build's, and the build's than an importer's.
candidates as materialized (
    select known.* from known
    where known.contact_id not in (select offers.offered_id from offers)
    union all
    select
        {{ column_list }},
        source,
        offered_id as contact_id
    from offers
),

near_pairs as materialized (
    select distinct
        a.contact_key,
        b.contact_id,
        -- One relation holds the profiles of both sides, so their keys must not collide.
        'a' || a.contact_key as key_a,
        'b' || b.contact_id as key_b
    from nearby
    inner join wanted as a on nearby.contact_key = a.contact_key
    inner join candidates as b on nearby.contact_id = b.contact_id
    where a.tenant_id = b.tenant_id and b.contact_id is distinct from a.own_id
),

near_profiles as materialized (
    {% for relation, key in {
        'wanted': "'a' || contact_key", 'candidates': "'b' || contact_id"
    }.items() %}
        select
            {% for field in contact_dedupe.counted_fields() %}
                0 as {{ field }}_rarity_tenths,
            {% endfor %}
            {% for hint in contact_dedupe.profile_hints() %}
                cast(null as text) as {{ hint }},
            {% endfor %}
            {{ column_list }},
            tenant_id as tenant_key,
            {{ key }} as contact_key
        from {{ relation }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

name_facts as (
    {{ contact_dedupe.rows_for(
        ref('contact_dedupe', 'int_dedupe__lookup_facts'), 'value', 'select latin_first_name from wanted'
    ) }}
),

near_nicknames as materialized (
    select
        value as name_a,
        other_name as name_b,
        is_listed
    from name_facts
    where kind = 'nickname'
),

comparisons as materialized (
    {{ contact_dedupe.rerun('int_dedupe__5a_comparisons', {
        'int_dedupe__4e_candidates': 'near_pairs',
        'int_dedupe__2g_profiles': 'near_profiles',
        'int_dedupe__1e_nicknames': 'near_nicknames',
    }, ['is_lookup']) }}
),

repeated_slots as (
    select
        near_pairs.key_a,
        near_pairs.key_b,
        bool_or((a.suffix is not distinct from b.suffix) and a.is_joint_name = b.is_joint_name)
        -- A CRM is sent no extension, and no birthday without its year.
        and bool_or(
            a.phone is null
            or (
                a.phone is not distinct from b.phone
                and coalesce(a.phone_extension = b.phone_extension, true)
            )
        )
        and bool_or(
            a.birth_date is null or a.birth_date is not distinct from b.birth_date
            or (
                {{ contact_dedupe.is_yearless('a.birth_date') }}
                and not {{ contact_dedupe.dates_contradict('a.birth_date', 'b.birth_date') }}
            )
        )
        {% for field in clashing_fields | reject('eq', 'birth_date') | list + [
            'first_name', 'last_name', 'organization', 'nationality',
            'email', 'street_number', 'street', 'unit', 'city', 'zip',
        ] %}
            and bool_or(a.{{ field }} is null or a.{{ field }} is not distinct from b.{{ field }})
        {% endfor %}
            as is_repeat
    from near_pairs
    inner join wanted as a on near_pairs.contact_key = a.contact_key
    inner join candidates as b on near_pairs.contact_id = b.contact_id
    group by near_pairs.key_a, near_pairs.key_b, a.slot
),

-- A repeat says nothing that the candidate does not.
repeats as materialized (
    select
        key_a,
        key_b,
        bool_and(is_repeat) as is_repeat
    from repeated_slots
    group by key_a, key_b
),

-- No pair is scored here, so a rule that rests on a score never fires.
no_scores as (
    select
        cast(null as integer) as weighted_score,
        cast(null as integer) as email_name_score
),

tested as materialized (
    select
        a.contact_key,
        b.contact_id as candidate_id,
        a.own_id,
        a.source as wanted_source,
        b.source,
        {% for field in contact_dedupe.vetoing_fields() + ['first_name'] %}
            a.{{ field }} as wanted_{{ field }},
            b.{{ field }},
        {% endfor %}
        {{ contact_dedupe.fired_rules('high', 'comparisons', 'no_scores') }} as high_rules,
        {{ contact_dedupe.fired_rules('medium', 'comparisons', 'no_scores') }} as medium_rules,
        {{ contact_dedupe.veto('comparisons', 'a', 'b') }} as veto,
        {{ contact_dedupe.has_personal_evidence('comparisons') }} as has_personal_evidence,
        {{ contact_dedupe.tells_generations_apart('comparisons') }} as tells_generations_apart,
        {{ contact_dedupe.in_two_units('comparisons') }} as is_in_another_unit,
        repeats.is_repeat
    from near_pairs
    inner join comparisons
        on near_pairs.key_a = comparisons.key_a and near_pairs.key_b = comparisons.key_b
    inner join repeats on near_pairs.key_a = repeats.key_a and near_pairs.key_b = repeats.key_b
    inner join wanted as a on near_pairs.contact_key = a.contact_key and a.slot = 0
    inner join candidates as b on near_pairs.contact_id = b.contact_id and b.slot = 0
    cross join no_scores
),

-- A queued merge names the survivor, unless a reviewer has doubted it since.
matches as materialized (
    select
        tested.*,
        built.parted_from,
        case
            when built.survivor_contact_id is null
                or (
                    tested.wanted_source is not null
                    and tested.wanted_source is distinct from built.survivor_source
                )
                or built.survivor_contact_id = tested.own_id
                or exists (
                    select 1 from {{ ref('contact_dedupe', 'review_decisions') }} as decisions
                    where decisions.decided_at >= {{ contact_dedupe.run_start() }}
                        and decisions.decision <> 'same'
                        and (
                            decisions.contact_id_a
                            in (built.living_contact_id, built.survivor_contact_id)
                            or decisions.contact_id_b
                            in (built.living_contact_id, built.survivor_contact_id)
                        )
                )
                then coalesce(built.living_contact_id, tested.candidate_id)
            else built.survivor_contact_id
        end as built_id
    from tested
    left join built on tested.candidate_id = built.contact_id and built.slot = 0
    where coalesce(tested.high_rules, tested.medium_rules) is not null or tested.is_repeat
),

logged_merges as not materialized (
    select * from {{ ref('contact_dedupe', 'merge_log') }}
    where status = 'merged'
),

-- Merges may have been logged since the build.
survivors as materialized (
    with recursive {{ contact_dedupe.follow_merges(
        '(select built_id as contact_id from matches)', 'logged_merges', by_index=true
    ) }}

    select * from followed
),

survivor_profiles as materialized (
    {{ contact_dedupe.rows_for(
        profiles, 'contact_id', 'select survivor_contact_id from survivors'
    ) }}
),

-- What the build learns from whole groups, as far as the contact's own namesakes show it.
namesakes as materialized (
    select
        one.contact_key,
        one.candidate_id,
        bool_or(
            (
                {{ contact_dedupe.any_clash('one.', 'other.') }}
                or coalesce(other.candidate_id = any(one.parted_from), false)
                -- Under a high rule for nicknames, Chris fits both Christopher and Christina.
                or coalesce(
                    one.first_name <> other.first_name
                    and one.wanted_first_name not in (one.first_name, other.first_name),
                    false
                )
            ) <> {{ contact_dedupe.any_clash('one.wanted_', 'other.') }}
            and (other.has_personal_evidence or not one.has_personal_evidence)
        ) as fits_two_people,
        bool_or(other.suffix is not null) as has_suffix
    from matches as one
    inner join matches as other
        on one.contact_key = other.contact_key and one.built_id <> other.built_id
    where one.high_rules is not null and other.high_rules is not null
    group by one.contact_key, one.candidate_id
),

{% set clashes_with_group = [
    'bool_or(matches.is_in_another_unit) over (partition by matches.contact_key, matches.built_id)'
] %}
{% for field in clashing_fields %}
    {% set of_group = 'survivor.group_' ~ field %}
    {% do clashes_with_group.append(
        contact_dedupe.clash(field, 'matches.wanted_' ~ field, of_group)
        ~ ' and not coalesce(' ~ contact_dedupe.clash(field, 'matches.' ~ field, of_group) ~ ', false)'
    ) %}
{% endfor %}

judged as (
    select
        matches.contact_key,
        matches.candidate_id,
        matches.high_rules,
        matches.medium_rules,
        matches.is_repeat,
        survivors.survivor_contact_id as contact_id,
        coalesce(survivor.source, matches.source) as source,
        case
            when matches.high_rules is null then null
            when matches.veto is not null then matches.veto
            else {{ contact_dedupe.group_hold(
                fits_two_people='namesakes.fits_two_people',
                clashes_with_group=clashes_with_group | join(' or '),
                has_suffix='matches.suffix is not null',
                suffix_is_near='namesakes.has_suffix or survivor.group_suffix is not null',
                tells_generations_apart='matches.tells_generations_apart'
            ) }}
        end as held_reason
    from matches
    inner join survivors on matches.built_id = survivors.contact_id
    left join survivor_profiles as survivor
        on survivors.survivor_contact_id = survivor.contact_id and survivor.slot = 0
    left join namesakes
        on matches.contact_key = namesakes.contact_key
            and matches.candidate_id = namesakes.candidate_id
    where matches.veto is distinct from 'different_suffix'
        and survivors.survivor_contact_id is distinct from matches.own_id
        and (
            matches.wanted_source is null
            or matches.wanted_source = coalesce(survivor.source, matches.source)
        )
),

ranked as (
    select
        *,
        high_rules is not null and held_reason is null as is_high,
        row_number() over (
            partition by contact_key
            order by
                high_rules is not null and held_reason is null desc,
                is_repeat desc,
                coalesce(length(high_rules), 0) desc,
                coalesce(length(medium_rules), 0) desc,
                contact_id asc,
                candidate_id asc
        ) as choice
    from judged
)

select
    contact_key,
    contact_id,
    source,
    case when is_high then 'high' else 'medium' end as tier,
    case
        when is_high then high_rules
        else coalesce(nullif(concat_ws(', ', high_rules, medium_rules), ''), 'nothing_new')
    end as rules,
    held_reason,
    is_repeat
from ranked
where choice = 1
