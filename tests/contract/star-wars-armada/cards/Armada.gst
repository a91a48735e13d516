<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented cards and figures, in the shape of the community's data. A few bear the name of a card that has a rule of its own. -->
<gameSystem xmlns="http://www.battlescribe.net/schema/gameSystemSchema" id="invented-armada" name="Star_Wars_Armada" revision="1" battleScribeVersion="2.03">
<costTypes><costType id="points" name="pts"/></costTypes>
<categoryEntries><categoryEntry id="small-ship" name="Small Ship"/><categoryEntry id="medium-ship" name="Medium Ship"/><categoryEntry id="large-ship" name="Large Ship"/><categoryEntry id="huge-ship" name="Huge Ship"/><categoryEntry id="flotilla" name="Flotilla"/></categoryEntries>
<forceEntries><forceEntry id="standard" name="Standard"/><forceEntry id="tournament" name="Tournament"/></forceEntries>
<selectionEntries>
<selectionEntry id="assault-objective" name="Assault Objective" type="unit"><selectionEntryGroups><selectionEntryGroup id="assault-objective-g" name="Assault Objective"><selectionEntries>
<selectionEntry id="o-raid" name="Raid" type="model">
  <profiles><profile id="op-raid" name="Raid" typeName="8.1 Assault Objective"><characteristics><characteristic name="Setup">An invented setup.</characteristic></characteristics></profile></profiles>
  <costs><cost name="pts" typeId="points" value="0"/></costs></selectionEntry>
<selectionEntry id="o-siege" name="Siege" type="model">
  <profiles><profile id="op-siege" name="Siege" typeName="8.1 Assault Objective"><characteristics><characteristic name="Setup">An invented setup.</characteristic></characteristics></profile></profiles>
  <costs><cost name="pts" typeId="points" value="0"/></costs></selectionEntry>
</selectionEntries></selectionEntryGroup></selectionEntryGroups></selectionEntry>
<selectionEntry id="defense-objective" name="Defense Objective" type="unit"><selectionEntryGroups><selectionEntryGroup id="defense-objective-g" name="Defense Objective"><selectionEntries>
<selectionEntry id="o-picket" name="Picket" type="model">
  <profiles><profile id="op-picket" name="Picket" typeName="8.1 Defense Objective"><characteristics><characteristic name="Setup">An invented setup.</characteristic></characteristics></profile></profiles>
  <costs><cost name="pts" typeId="points" value="0"/></costs></selectionEntry>
</selectionEntries></selectionEntryGroup></selectionEntryGroups></selectionEntry>
<selectionEntry id="navigation-objective" name="Navigation Objective" type="unit"><selectionEntryGroups><selectionEntryGroup id="navigation-objective-g" name="Navigation Objective"><selectionEntries>
<selectionEntry id="o-shoals" name="Shoals" type="model">
  <profiles><profile id="op-shoals" name="Shoals" typeName="8.1 Navigation Objective"><characteristics><characteristic name="Setup">An invented setup.</characteristic></characteristics></profile></profiles>
  <costs><cost name="pts" typeId="points" value="0"/></costs></selectionEntry>
</selectionEntries></selectionEntryGroup></selectionEntryGroups></selectionEntry>
<selectionEntry id="campaign-objective" name="Campaign Objective" type="unit"><selectionEntryGroups><selectionEntryGroup id="campaign-objective-g" name="Campaign Objective"><selectionEntries>
<selectionEntry id="o-long-haul" name="Long Haul" type="model">
  <profiles><profile id="op-long-haul" name="Long Haul" typeName="8.1 Campaign Objective"><characteristics><characteristic name="Setup">An invented setup.</characteristic></characteristics></profile></profiles>
  <costs><cost name="pts" typeId="points" value="0"/></costs></selectionEntry>
</selectionEntries></selectionEntryGroup></selectionEntryGroups></selectionEntry>
</selectionEntries>
<sharedSelectionEntries><selectionEntry id="modification" name="Modification" type="upgrade"><constraints><constraint id="one" type="min" value="1" field="selections" scope="parent"/></constraints></selectionEntry></sharedSelectionEntries>
</gameSystem>
