{#
    The query that finds each contact's best match. $1 is a JSON array of the profiles that
    describe_contacts gave. A profile with an `offered_id` is a CRM's record, and a further candidate.
    `own_id` is never returned, and with a `source` only its contacts are.
#}
{% macro match_contacts(profiles, keys, facts, claims, merge_log, decisions) -%}
{%- set columns = dict(contact_dedupe.lookup_profile_columns(), tenant_id='text') -%}
{%- set column_list = columns | join(', ') -%}
{%- set clashing_fields = contact_dedupe.clashing_fields() | list -%}
{%- set block_size = contact_dedupe.setting('max_block_size') -%}
{%- set for_comparison -%}
    tenant_id as tenant_key {%- for field in contact_dedupe.counted_fields() %}, 0 as {{ field }}_rarity_tenths{% endfor %}
{%- endset -%}
with given as materialized (
    select * from {{ contact_dedupe.json_rows(
        '$1', dict(columns, contact_key='integer', own_id='text', offered_id='text', source='text')
    ) }} as given
),

wanted as materialized (select *, {{ for_comparison }} from given where offered_id is null),

wanted_keys as materialized (
    select distinct contact_key, block, narrow_block
    from ({{ contact_dedupe.blocks_of('wanted', tight_only=true) }}) as blocks
),

built_keys as {{ 'not' if contact_dedupe.lookup_has_indexes() }} materialized (
    select * from {{ keys }}
    {%- if not contact_dedupe.lookup_has_indexes() %} where block in (select block from wanted_keys) {%- endif %}
),

-- Of a block that is too large, the part under the narrow key is what counts.
nearby as materialized (
    select wanted_keys.contact_key, found.contact_id, cast(null as text) as source, cast(null as text) as profile
    from wanted_keys
    cross join lateral (
        select contact_id, count(*) over () as block_size
        from (
            select built_keys.contact_id from built_keys
            where built_keys.block = wanted_keys.block
            limit {{ block_size + 1 }}
        ) as members
    ) as found
    where found.block_size <= {{ block_size }}
    union all
    select wanted_keys.contact_key, found.contact_id, null, null
    from wanted_keys
    cross join lateral (
        select built_keys.contact_id from built_keys
        where built_keys.block = wanted_keys.block and built_keys.narrow_block = wanted_keys.narrow_block
        order by built_keys.contact_id
        limit {{ block_size }}
    ) as found
    union all
    select wanted_keys.contact_key, {{ contact_dedupe.as_text('found.contact_id') }}, found.source, found.profile
    from wanted_keys
    cross join lateral (
        select claims.contact_id, claims.source, claims.profile from {{ claims }} as claims
        where claims.match_key = cast(wanted_keys.block as text) and claims.profile is not null
        order by claims.narrow_key = cast(wanted_keys.narrow_block as text) desc, claims.claimed_at desc
        limit {{ block_size }}
    ) as found
    union all
    select contact_key, offered_id, null, null from given where offered_id is not null
),

built as materialized ({{ contact_dedupe.rows_for(profiles, 'contact_id', 'select contact_id from nearby') }}),

created as (
    select contact_id, max(source) as source, max(profile) as profile
    from nearby
    where profile is not null and contact_id not in (select contact_id from built)
    group by contact_id
),

-- The CRM's word is newer than the build's, and the build's than an importer's.
candidates as materialized (
    select *, contact_id as contact_key, {{ for_comparison }}
    from (
        select contact_id, source, {{ column_list }} from built
        union all
        select created.contact_id, created.source, stored.*
        from created
        cross join lateral {{ contact_dedupe.json_rows('created.profile', columns) }} as stored
    ) as known
    where contact_id not in (select offered_id from given where offered_id is not null)
    union all
    select offered_id, source, {{ column_list }}, offered_id, {{ for_comparison }}
    from given
    where offered_id is not null
),

pairs as materialized (
    select distinct a.contact_key as key_a, b.contact_key as key_b
    from nearby
    inner join wanted as a on nearby.contact_key = a.contact_key
    inner join candidates as b on nearby.contact_id = b.contact_id
    where a.tenant_id = b.tenant_id and b.contact_id is distinct from a.own_id
),

near_nicknames as materialized (
    select value as name_a, other_name as name_b, is_listed
    from ({{ contact_dedupe.rows_for(facts, 'value', 'select first_name from wanted') }}) as facts
    where kind = 'nickname'
),

comparisons as materialized ({{ contact_dedupe.compare_pairs('pairs', 'wanted', 'candidates', 'near_nicknames') }}),

-- A repeat says nothing that the candidate does not.
repeats as materialized (
    select key_a, key_b, bool_and(is_held) as is_repeat
    from (
        select
            pairs.key_a,
            pairs.key_b,
            bool_or(a.suffix is not distinct from b.suffix and a.is_joint_name = b.is_joint_name)
            {%- for field in clashing_fields + [
                'first_name', 'last_name', 'organization', 'nationality',
                'email', 'phone', 'street_number', 'street', 'unit', 'city', 'zip',
            ] %}
            and bool_or(a.{{ field }} is null or a.{{ field }} is not distinct from b.{{ field }})
            {%- endfor %} as is_held
        from pairs
        inner join wanted as a on pairs.key_a = a.contact_key
        inner join candidates as b on pairs.key_b = b.contact_key
        group by pairs.key_a, pairs.key_b, a.slot
    ) as slots
    group by key_a, key_b
),

-- No pair is scored here, so a rule that rests on a score never fires.
tested as materialized (
    select
        comparisons.key_a,
        comparisons.key_b,
        a.own_id,
        a.source as wanted_source,
        b.source,
        {%- for field in clashing_fields %}
        a.{{ field }} as wanted_{{ field }},
        b.{{ field }},
        {%- endfor %}
        {{ contact_dedupe.fired_rules('high', 'comparisons', 'no_scores') }} as high_rules,
        {{ contact_dedupe.fired_rules('medium', 'comparisons', 'no_scores') }} as medium_rules,
        {{ contact_dedupe.veto('comparisons', 'a', 'b') }} as veto,
        {{ contact_dedupe.has_personal_evidence('comparisons') }} as has_personal_evidence,
        {{ contact_dedupe.tells_generations_apart('comparisons') }} as tells_generations_apart,
        repeats.is_repeat
    from comparisons
    inner join repeats on comparisons.key_a = repeats.key_a and comparisons.key_b = repeats.key_b
    inner join wanted as a on comparisons.key_a = a.contact_key and a.slot = 0
    inner join candidates as b on comparisons.key_b = b.contact_key and b.slot = 0
    cross join (select cast(null as integer) as weighted_score, cast(null as integer) as email_name_score) as no_scores
),

-- A queued merge names the survivor, unless a reviewer has doubted it since.
matches as materialized (
    select
        tested.*,
        built.parted_from,
        case
            when built.survivor_contact_id is null
                or (tested.wanted_source is not null and tested.wanted_source is distinct from built.survivor_source)
                or built.survivor_contact_id = tested.own_id
                or exists (
                    select 1 from {{ decisions }} as decisions
                    where decisions.decided_at >= {{ contact_dedupe.run_start() }} and decisions.decision <> 'same' and (
                        decisions.contact_id_a in (built.living_contact_id, built.survivor_contact_id)
                        or decisions.contact_id_b in (built.living_contact_id, built.survivor_contact_id)
                    )
                )
                then coalesce(built.living_contact_id, tested.key_b)
            else built.survivor_contact_id
        end as built_id
    from tested
    left join built on tested.key_b = built.contact_id and built.slot = 0
    where coalesce(tested.high_rules, tested.medium_rules) is not null or tested.is_repeat
),

-- Follows the merges that were logged since. The cap only ends a circle, which fails the next build.
survivors as materialized (
    with recursive steps (built_id, contact_id, depth) as (
        select distinct built_id, built_id, 0 from matches
        union all
        select steps.built_id, {{ contact_dedupe.as_text('onward.contact_id') }}, steps.depth + 1
        from steps
        cross join lateral (
            select min(merges.survivor_contact_id) as contact_id from {{ merge_log }} as merges
            where merges.duplicate_contact_id = {{ contact_dedupe.in_default_order('steps.contact_id') }} and merges.status = 'merged'
        ) as onward
        where onward.contact_id is not null and steps.depth < 1000
    )

    select built_id, contact_id
    from (select *, max(depth) over (partition by built_id) as last_depth from steps) as reached
    where depth = last_depth
),

survivor_profiles as materialized (
    {{ contact_dedupe.rows_for(profiles, 'contact_id', 'select contact_id from survivors') }}
),

-- What the build learns from whole groups, as far as the contact's own namesakes show it.
doubts as materialized (
    select
        one.key_a,
        one.key_b,
        bool_or(
            ({{ contact_dedupe.any_clash('one.', 'other.') }} or coalesce(other.key_b = any(one.parted_from), false))
            <> {{ contact_dedupe.any_clash('one.wanted_', 'other.') }}
            and (other.has_personal_evidence or not one.has_personal_evidence)
        ) as fits_two_people,
        bool_or(other.suffix is not null) as has_namesake_with_suffix
    from matches as one
    inner join matches as other on one.key_a = other.key_a and one.built_id <> other.built_id
    where one.high_rules is not null and other.high_rules is not null
    group by one.key_a, one.key_b
),

judged as (
    select
        matches.key_a,
        matches.key_b,
        matches.high_rules,
        matches.medium_rules,
        matches.is_repeat,
        survivors.contact_id,
        coalesce(survivor.source, matches.source) as source,
        case
            when matches.high_rules is null then null
            when matches.veto is not null then matches.veto
            when doubts.fits_two_people then 'fits_two_people'
            {%- for field in clashing_fields %}
            when matches.{{ field }} is null
                and {{ contact_dedupe.clash(field, 'matches.wanted_' ~ field, 'survivor.group_' ~ field) }}
                then 'clash_in_group'
            {%- endfor %}
            when matches.suffix is null and not matches.tells_generations_apart
                and (doubts.has_namesake_with_suffix or survivor.group_suffix is not null)
                then 'namesake_with_suffix'
        end as held_reason
    from matches
    inner join survivors on matches.built_id = survivors.built_id
    left join survivor_profiles as survivor on survivors.contact_id = survivor.contact_id and survivor.slot = 0
    left join doubts on matches.key_a = doubts.key_a and matches.key_b = doubts.key_b
    where matches.veto is distinct from 'different_suffix'
        and survivors.contact_id is distinct from matches.own_id
        and (matches.wanted_source is null or matches.wanted_source = coalesce(survivor.source, matches.source))
),

ranked as (
    select
        *,
        high_rules is not null and held_reason is null as is_high,
        row_number() over (
            partition by key_a
            order by
                high_rules is not null and held_reason is null desc,
                is_repeat desc,
                coalesce(length(high_rules), 0) desc,
                coalesce(length(medium_rules), 0) desc,
                contact_id,
                key_b
        ) as choice
    from judged
)

select
    key_a as contact_key,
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
{%- endmacro %}


{# Whether any of the columns that start with `a` clashes with its fellow that starts with `b`. #}
{% macro any_clash(a, b) -%}
    coalesce(
        {%- for field in contact_dedupe.clashing_fields() -%}
        {{ contact_dedupe.clash(field, a ~ field, b ~ field) }}{{ ' or ' if not loop.last }}
        {%- endfor %}, false)
{%- endmacro %}
