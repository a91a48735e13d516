<?xml version="1.0" encoding="UTF-8"?>
<gameSystem xmlns="http://www.battlescribe.net/schema/gameSystemSchema" id="tin-seas" name="Tin Seas" revision="1" battleScribeVersion="2.03">
  <costTypes>
    <costType id="pts" name="pts" defaultCostLimit="-1"/>
  </costTypes>
  <profileTypes>
    <profileType id="ship" name="Ship">
      <characteristicTypes>
        <characteristicType id="ship-speed" name="Speed"/>
        <characteristicType id="ship-hull" name="Hull"/>
      </characteristicTypes>
    </profileType>
    <profileType id="gun" name="Gun">
      <characteristicTypes>
        <characteristicType id="gun-reach" name="Reach"/>
        <characteristicType id="gun-dice" name="Dice"/>
      </characteristicTypes>
    </profileType>
  </profileTypes>
  <categoryEntries>
    <categoryEntry id="line" name="Line"/>
    <categoryEntry id="screen" name="Screen"/>
  </categoryEntries>
  <forceEntries>
    <forceEntry id="flotilla" name="Flotilla">
      <categoryLinks>
        <categoryLink id="line-link" targetId="line">
          <constraints>
            <constraint id="c1" type="min" value="1" field="selections" scope="parent"/>
            <constraint id="c2" type="max" value="3" field="selections" scope="parent"/>
          </constraints>
        </categoryLink>
        <categoryLink id="screen-link" targetId="screen"/>
      </categoryLinks>
    </forceEntry>
  </forceEntries>
</gameSystem>
