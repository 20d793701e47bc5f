{{ config(post_hook="{{ contact_dedupe.log_warnings(this) }}") }}

{% set min_contacts = contact_dedupe.setting('min_suspect_contacts') %}
{% set max_age_days = contact_dedupe.setting('max_source_age_days') %}
{% set max_unchanged_days = contact_dedupe.setting('max_unchanged_days') %}

with facts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__run_facts') }}
    union all
    select * from {{ ref('contact_dedupe', 'run_history') }}
    where build_id < {{ contact_dedupe.current_build_id() }}
),

runs as (
    select
        build_id,
        {% for name in [
            'contacts', 'merged_away', 'merge_queue', 'remembered_ids', 'orphaned_ids'
        ] %}
            max(case when kind = 'count' and name = '{{ name }}' then amount end) as {{ name }},
        {% endfor %}
        {{ contact_dedupe.as_timestamp("max(case when name = 'newest_change' then value end)") }}
            as newest_change,
        bool_or(name in ('source_shrunk', 'ids_changed')) as was_shrunk,
        bool_or(name = 'merge_share') as was_implausible
    from facts
    group by build_id
),

this_run as (
    select * from runs
    order by build_id desc
    limit 1
),

earlier_runs as (
    select * from runs
    where build_id < (select this_run.build_id from this_run)
),

-- A flagged run is no yardstick, or running again would clear the flag.
last_plausible_run as (
    select * from earlier_runs
    where not was_implausible
    order by build_id desc
    limit 1
),

last_whole_run as (
    select * from earlier_runs
    where not was_shrunk
    order by build_id desc
    limit 1
),

merge_shares as (
    select
        this_run.merge_queue,
        this_run.contacts,
        {{ contact_dedupe.proportion('this_run.merge_queue', 'greatest(this_run.contacts, 1)') }}
            as merge_share,
        {{ contact_dedupe.proportion('earlier.merge_queue', 'greatest(earlier.contacts, 1)') }}
            as earlier_share
    from this_run
    left join last_plausible_run as earlier on true
    where this_run.merge_queue >= {{ min_contacts }}
),

absorbed as (
    select flags.* from {{ ref('contact_dedupe', 'int_dedupe__absorptions') }} as absorptions
    left join {{ ref('contact_dedupe', 'stg_dedupe__contacts') }} as survivors
        on absorptions.survivor_contact_id = survivors.contact_id
    left join {{ ref('contact_dedupe', 'int_dedupe__flags') }} as flags
        on survivors.contact_key = flags.contact_key
),

-- A merge shortens a list only if its survivor is still on it.
merged_within_lists as (
    {% for name, is_listed in contact_dedupe.contact_lists().items() %}
        select
            '{{ name }}' as name,
            count(*) as merged_away
        from absorbed
        where {{ is_listed }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

losses as (
    select
        earlier.build_id,
        earlier.name,
        earlier.amount as earlier_contacts,
        latest.amount as contacts,
        earlier.amount - latest.amount - least(
            greatest(this_run.merged_away - last_whole_run.merged_away, 0),
            merged_within_lists.merged_away
        ) as lost_contacts
    from this_run
    cross join last_whole_run
    inner join facts as earlier on last_whole_run.build_id = earlier.build_id
    inner join facts as latest
        on this_run.build_id = latest.build_id
            and earlier.kind = latest.kind
            and earlier.name = latest.name
    left join merged_within_lists on earlier.name = merged_within_lists.name
    where earlier.kind = 'count'
        and (earlier.name = 'contacts' or merged_within_lists.name is not null)
),

-- Verdicts and merges are stored by id, so under new ids they would all be lost without a sign.
orphans as (
    select
        this_run.orphaned_ids - coalesce(last_whole_run.orphaned_ids, 0) as lost_ids,
        this_run.remembered_ids - coalesce(last_whole_run.orphaned_ids, 0) as expected_ids
    from this_run
    left join last_whole_run on true
),

source_ages as (
    select
        this_run.newest_change,
        min(builds.started_at) as first_seen_at
    from this_run
    left join earlier_runs on this_run.newest_change = earlier_runs.newest_change
    left join {{ ref('contact_dedupe', 'dedupe_builds') }} as builds
        on earlier_runs.build_id = builds.build_id
    group by this_run.newest_change
),

outgrown_tenants as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__tenants') }}
    where contacts > trained_contacts * {{ contact_dedupe.setting('outgrown_factor') }}
),

untrained_fields as (
    select field from {{ ref('contact_dedupe', 'int_dedupe__pattern_levels') }}
    where field <> 'prior'
    except
    select field from {{ ref('contact_dedupe', 'int_dedupe__weights') }}
    where training_pairs > 0
),

tangled_groups as (
    select distinct component from {{ ref('contact_dedupe', 'int_dedupe__clashing_values') }}
    where is_too_tangled
),

oversized_blocks as (
    select * from {{ ref('contact_dedupe', 'skipped_blocks') }}
    where reason = 'too_large'
),

warnings as (
    select
        'merge_share' as kind,
        concat(
            'the merge queue would remove ', merge_queue, ' of ', contacts, ' contacts (',
            {{ contact_dedupe.whole_percent('merge_share') }}, '%). ',
            'Check the input for repeated rows, and any rule that changed. ',
            'If it is right, raise `max_merge_share`.'
        ) as message
    from merge_shares
    where merge_share > {{ contact_dedupe.setting('max_merge_share') }}
    union all
    select
        'merge_share' as kind,
        concat(
            'the merge queue grew from ', {{ contact_dedupe.whole_percent('earlier_share') }},
            '% to ', {{ contact_dedupe.whole_percent('merge_share') }}, '% of the contacts. ',
            'See run_changes for why. If it is right, build once with `max_merge_share_rise: 1`.'
        ) as message
    from merge_shares
    where merge_share - earlier_share > {{ contact_dedupe.setting('max_merge_share_rise') }}
    union all
    select
        'source_shrunk' as kind,
        concat(
            'the ', name, ' input has ', contacts, ' of the ', earlier_contacts, ' contacts that ',
            'it had in build ', build_id, ', and merges do not explain it. Check that it loaded ',
            'in full. If it is right, build once with `max_shrink_share: 1`.'
        ) as message
    from losses
    where case when contacts = 0 then earlier_contacts else lost_contacts end
        > earlier_contacts * {{ contact_dedupe.setting('max_shrink_share') }}
        and (contacts = 0 or lost_contacts >= {{ min_contacts }})
    union all
    select
        'ids_changed' as kind,
        concat(
            lost_ids, ' of the ', expected_ids, ' contacts that a reviewer kept apart or that ',
            'survived a merge are gone, and their verdicts with them. Check that the ids and ',
            '`qualify_ids_by` are as they were. If the contacts were deleted, build once with ',
            '`max_shrink_share: 1`.'
        ) as message
    from orphans
    where lost_ids > expected_ids * {{ contact_dedupe.setting('max_shrink_share') }}
        and (lost_ids = expected_ids or lost_ids >= {{ min_contacts }})
    union all
    select
        'source_stale' as kind,
        concat(
            'no contact was created or updated after ', newest_change, '. Check that the source ',
            'is still loaded. If it is, raise `max_source_age_days` or `max_unchanged_days`.'
        ) as message
    from source_ages
    where false
        {% for since, days in {
            'newest_change': max_age_days, 'first_seen_at': max_unchanged_days
        }.items() if days is not none %}
            or {{ since }} < {{ contact_dedupe.run_start() }} - {{ days }} * interval '1 day'
        {% endfor %}
    union all
    select
        'weights_outgrown' as kind,
        concat(
            'the weights were trained on ', sum(trained_contacts), ' contacts where there are now ',
            sum(contacts), '. Raise `weights_version` to train them again.'
        ) as message
    from outgrown_tenants
    having count(*) > 0
    union all
    select
        'weights_outgrown' as kind,
        concat(
            'pairs now compare ', {{ contact_dedupe.join_in_order('field', ', ', 'field') }},
            ', which none did when the weights were trained. ',
            'Raise `weights_version` to train them again.'
        ) as message
    from untrained_fields
    having count(*) > 0
    union all
    select
        'too_many_clashes' as kind,
        concat(
            count(*), ' linked group(s) hold too many clashes to sort out, so none of their ',
            'contacts is merged. See held_reason in medium_confidence_matches, and look for a ',
            'filler value that links them, or raise `max_clashes_per_group`.'
        ) as message
    from tangled_groups
    having count(*) > 0
    union all
    select
        'blocks_too_large' as kind,
        concat(
            count(*), ' block(s) of up to ', max(block_size), ' contacts were too large to ',
            'compare. See skipped_blocks, and list filler values or raise `max_block_size`.'
        ) as message
    from oversized_blocks
    having count(*) > 0
    {% if contact_dedupe.is_trial() %}
        union all
        select
            'trial' as kind,
            'this is a trial. Nothing is stored, and trial_changes shows its effect.' as message
    {% endif %}
)

select
    this_run.build_id,
    warnings.kind,
    warnings.message,
    warnings.kind in ('merge_share', 'source_shrunk', 'ids_changed', 'source_stale', 'trial')
        as blocks_merge
from warnings
cross join this_run
